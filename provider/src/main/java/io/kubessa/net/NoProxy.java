package io.kubessa.net;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The hosts that the proxy variables do not apply to: loopback, and what NO_PROXY lists. No name is ever resolved. */
public final class NoProxy {
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern NETWORK = Pattern.compile("(.+)/([0-9]{1,3})");
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.+]|[^:]+):([0-9]{1,5})");

    private NoProxy() {}

    public static boolean isLoopback(String host) {
        return host.equals("localhost")
                || address(host).filter(InetAddress::isLoopbackAddress).isPresent();
    }

    public static boolean covers(String list, HttpUrl url) {
        return isLoopback(url.host())
                || Stream.of(list.toLowerCase(Locale.ROOT).split(",", -1))
                        .map(String::strip)
                        .anyMatch(entry -> !entry.isEmpty() && matches(entry, url));
    }

    private static boolean matches(String entry, HttpUrl url) {
        Matcher network = NETWORK.matcher(entry);
        if (network.matches()) {
            return isInNetwork(url.host(), network.group(1), Integer.parseInt(network.group(2)));
        }
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches()) {
            return Integer.parseInt(withPort.group(2)) == url.port() && matchesHost(withPort.group(1), url.host());
        }
        return entry.equals("*") || matchesHost(entry, url.host());
    }

    private static boolean matchesHost(String pattern, String host) {
        Optional<InetAddress> address = address(host);
        if (address.isPresent()) {
            return address.equals(address(pattern));
        }
        String domain = pattern.startsWith("*.") ? pattern.substring(1) : pattern;
        return domain.startsWith(".") ? host.endsWith(domain) : host.equals(domain) || host.endsWith("." + domain);
    }

    private static boolean isInNetwork(String host, String network, int prefix) {
        byte[] ours = address(host).map(InetAddress::getAddress).orElse(new byte[0]);
        byte[] theirs = address(network).map(InetAddress::getAddress).orElse(new byte[0]);
        int hostBits = ours.length * Byte.SIZE - prefix;
        return ours.length > 0
                && ours.length == theirs.length
                && hostBits >= 0
                && new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength() <= hostBits;
    }

    private static Optional<InetAddress> address(String host) {
        if (!host.contains(":") && !IPV4.matcher(host).matches()) {
            return Optional.empty();
        }
        try {
            // In brackets, whatever is not an address is refused instead of being looked up.
            return Optional.of(
                    InetAddress.getByName(host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
