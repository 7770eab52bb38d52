package io.kubessa.kubeconfig;

import java.io.IOException;
import java.security.PublicKey;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;

/** Turns PKCS#1 and SEC1 keys into the one form that the JDK reads. No other class loads Bouncy Castle. */
final class Pkcs8 {
    private Pkcs8() {}

    /** The certificate's key names the algorithm and the curve, which a SEC1 key may leave out. */
    static byte[] from(byte[] key, PublicKey certified) throws IOException {
        var algorithm = SubjectPublicKeyInfo.getInstance(certified.getEncoded()).getAlgorithm();
        return new PrivateKeyInfo(algorithm, ASN1Sequence.getInstance(key)).getEncoded();
    }
}
