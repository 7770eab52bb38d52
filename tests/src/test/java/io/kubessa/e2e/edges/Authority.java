package io.kubessa.e2e.edges;

import io.kubessa.e2e.fixture.Scratch;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A certificate authority that lives as long as a test. */
public final class Authority {
    private static final String NAME = "Test authority";

    private final AtomicLong serial = new AtomicLong();
    private final KeyPair keys = keys("EC", 256);
    private final X509Certificate root = issue(NAME, keys);

    static KeyPair keys(String algorithm, int bits) {
        return Scratch.unchecked(() -> {
            var generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        });
    }

    static String pem(String label, byte[] contents) {
        return Scratch.unchecked(() -> {
            var text = new StringWriter();
            try (var out = new PemWriter(text)) {
                out.writeObject(new PemObject(label, contents));
            }
            return text.toString();
        });
    }

    public String rootPem() {
        return pem("CERTIFICATE", Scratch.unchecked(root::getEncoded));
    }

    /** A certificate with an empty subject, which Go reads and Java refuses. */
    String namelessPem() {
        return pem(
                "CERTIFICATE",
                Scratch.unchecked(() -> new JcaX509v3CertificateBuilder(
                                new X500Name("CN=" + NAME),
                                BigInteger.ONE,
                                root.getNotBefore(),
                                root.getNotAfter(),
                                new X500Name(new RDN[0]),
                                keys.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                        .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()))
                        .getEncoded()));
    }

    String certify(String user, KeyPair holder) {
        return pem("CERTIFICATE", Scratch.unchecked(issue(user, holder)::getEncoded));
    }

    /** For a server on 127.0.0.1 that also goes by the name api.test, and trusts this authority's clients. */
    public SSLContext serverContext() {
        return Scratch.unchecked(() -> {
            KeyPair holder = keys("EC", 256);
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry("root", root);
            store.setKeyEntry("server", holder.getPrivate(), new char[0], new Certificate[] {issue("server", holder)});
            var keyManagers = KeyManagerFactory.getInstance("SunX509");
            keyManagers.init(store, new char[0]);
            var trustManagers = TrustManagerFactory.getInstance("PKIX");
            trustManagers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyManagers.getKeyManagers(), trustManagers.getTrustManagers(), null);
            return context;
        });
    }

    private X509Certificate issue(String name, KeyPair holder) {
        return Scratch.unchecked(() -> {
            GeneralName[] names = {
                new GeneralName(GeneralName.iPAddress, "127.0.0.1"), new GeneralName(GeneralName.dNSName, "api.test")
            };
            var certificate = new JcaX509v3CertificateBuilder(
                            new X500Name("CN=" + NAME),
                            BigInteger.valueOf(serial.incrementAndGet()),
                            Date.from(Instant.now().minus(Duration.ofDays(1))),
                            Date.from(Instant.now().plus(Duration.ofDays(1))),
                            new X500Name("CN=" + name),
                            holder.getPublic())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(name.equals(NAME)))
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
            return new JcaX509CertificateConverter().getCertificate(certificate);
        });
    }
}
