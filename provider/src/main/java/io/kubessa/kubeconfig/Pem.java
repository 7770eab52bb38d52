package io.kubessa.kubeconfig;

import io.kubessa.common.YamlFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads certificates, and private keys in PKCS#8, PKCS#1 and SEC1, with the JDK alone. */
final class Pem {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*+)-----END");
    private static final Pattern KEY = Pattern.compile("-----BEGIN (?:RSA |EC )?PRIVATE KEY-----([^-]*+)-----END");
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

    private Pem() {}

    static String text(byte[] file) {
        return new String(file, YamlFile.encoding(file));
    }

    static List<X509Certificate> certificates(String pem, String role, KubeconfigEntry section) {
        var certificates = new ArrayList<X509Certificate>();
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            for (Matcher block = CERTIFICATE.matcher(pem); block.find(); ) {
                certificates.add(
                        (X509Certificate) factory.generateCertificate(new ByteArrayInputStream(contents(block))));
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw section.error("the " + role + " is damaged. Get a new copy of it.");
        }
        if (certificates.isEmpty()) {
            throw section.error("the " + role
                    + " holds no certificate. It must be PEM, which starts with \"-----BEGIN CERTIFICATE-----\".");
        }
        return certificates;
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
            byte[] der = contents(block);
            // The JDK reads only PKCS#8. Labels are often wrong, so go by what follows the version.
            boolean isPkcs8 = der[headerLength(der, 0) + VERSION_ZERO.length] == SEQUENCE;
            byte[] pkcs8 =
                    isPkcs8 ? der : element(SEQUENCE, VERSION_ZERO, algorithmOf(certified), element(OCTET_STRING, der));
            PrivateKey key =
                    KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            if (!isPair(key, certified)) {
                throw user.error("the client key does not belong to the client certificate. Get a new copy of both.");
            }
            return key;
        } catch (GeneralSecurityException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw user.error(
                    "the client key is damaged, or does not belong to the client certificate. Get a new copy of both.");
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

    private static byte[] contents(Matcher block) {
        return Base64.getMimeDecoder().decode(block.group(1));
    }

    /** The first element of an encoded public key, which names the algorithm and curve of its private key too. */
    private static byte[] algorithmOf(PublicKey key) {
        byte[] der = key.getEncoded();
        int start = headerLength(der, 0);
        int header = headerLength(der, start);
        int length = header == 2 ? der[start + 1] : new BigInteger(1, der, start + 2, header - 2).intValue();
        return Arrays.copyOfRange(der, start, start + header + length);
    }

    private static int headerLength(byte[] der, int at) {
        return der[at + 1] >= 0 ? 2 : 2 + (der[at + 1] & 0x7F);
    }

    private static byte[] element(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
