package io.kubessa.net;

import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Java takes the password for a SOCKS proxy only from the one authenticator of the process. */
final class SocksLogins extends Authenticator {
    private static final Map<String, PasswordAuthentication> LOGINS = new ConcurrentHashMap<>();

    private SocksLogins() {}

    static void add(HttpUrl proxy) {
        LOGINS.put(
                proxy.host() + " " + proxy.port(),
                new PasswordAuthentication(proxy.username(), proxy.password().toCharArray()));
        Authenticator.setDefault(new SocksLogins());
    }

    @Override
    protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        return "SOCKS5".equals(getRequestingProtocol())
                ? LOGINS.get(getRequestingHost() + " " + getRequestingPort())
                : null;
    }
}
