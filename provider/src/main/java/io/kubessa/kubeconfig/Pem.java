package io.kubessa.kubeconfig;

import io.kubessa.common.YamlFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads certificates, and private keys in PKCS#8, PKCS#1 and SEC1. */
final class Pem {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*+)-----END");
    private static final Pattern KEY = Pattern.compile("-----BEGIN (?:RSA |EC )?PRIVATE KEY-----([^-]*+)-----END");

    private Pem() {}

    /** Lenient, since what stands between the blocks, such as the name of an authority, may be in any encoding. */
    static String text(byte[] file) {
        return new String(file, YamlFile.encoding(file));
    }

    static List<X509Certificate> clientChain(String pem, KubeconfigEntry user) {
        List<Optional<X509Certificate>> chain = certificates(pem, "client certificate", user);
        if (!chain.stream().allMatch(Optional::isPresent)) {
            throw user.error("the client certificate is damaged. Get a new copy of it.");
        }
        return chain.stream().flatMap(Optional::stream).toList();
    }

    /** Like kubectl, this passes over what it cannot read in a bundle. Java refuses an empty subject, for one. */
    static List<X509Certificate> authorities(String pem, KubeconfigEntry cluster) {
        List<X509Certificate> readable = certificates(pem, "certificate authority", cluster).stream()
                .flatMap(Optional::stream)
                .toList();
        if (readable.isEmpty()) {
            throw cluster.error("the certificate authority is damaged, or has an empty subject. Get a new copy of it.");
        }
        return readable;
    }

    private static List<Optional<X509Certificate>> certificates(String pem, String role, KubeconfigEntry entry) {
        List<Optional<X509Certificate>> found =
                CERTIFICATE.matcher(pem).results().map(Pem::certificate).toList();
        if (found.isEmpty()) {
            throw entry.error("the " + role
                    + " holds no certificate. It must be PEM, which starts with \"-----BEGIN CERTIFICATE-----\".");
        }
        return found;
    }

    private static Optional<X509Certificate> certificate(MatchResult block) {
        try {
            return Optional.of((X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(contents(block))));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    static PrivateKey privateKey(String pem, PublicKey certified, KubeconfigEntry user) {
        Matcher block = KEY.matcher(pem);
        if (!block.find()) {
            throw user.error(
                    pem.contains("ENCRYPTED")
                            ? "the client key is encrypted. Decrypt it with \"openssl pkey\", or use an exec plugin."
                            : "the client key holds no private key in PEM.");
        }
        try {
            PrivateKey key = decode(contents(block), certified);
            if (!isPair(key, certified)) {
                throw user.error("the client key does not belong to the client certificate. Get a new copy of both.");
            }
            return key;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw user.error(
                    "the client key is damaged, or does not belong to the client certificate. Get a new copy of both.");
        }
    }

    /** Labels are often wrong, so the contents decide. */
    private static PrivateKey decode(byte[] der, PublicKey certified) throws GeneralSecurityException, IOException {
        KeyFactory keys = KeyFactory.getInstance(certified.getAlgorithm());
        try {
            return keys.generatePrivate(new PKCS8EncodedKeySpec(der));
        } catch (InvalidKeySpecException notPkcs8) {
            return keys.generatePrivate(new PKCS8EncodedKeySpec(Pkcs8.from(der, certified)));
        }
    }

    /** A server answers a wrong key only by ending the handshake, which would look like a fault of the network. */
    private static boolean isPair(PrivateKey key, PublicKey certified) throws GeneralSecurityException {
        if (key instanceof RSAKey ours && certified instanceof RSAKey theirs) {
            return ours.getModulus().equals(theirs.getModulus());
        }
        Signature signature =
                Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : key.getAlgorithm());
        byte[] message = {1};
        signature.initSign(key);
        signature.update(message);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        signature.update(message);
        return signature.verify(signed);
    }

    private static byte[] contents(MatchResult block) {
        return Base64.getMimeDecoder().decode(block.group(1));
    }
}
