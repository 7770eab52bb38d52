package io.kubessa.e2e.edges;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ServerSocketFactory;

/** An HTTP and SOCKS proxy that demands a login, and leads to one port on loopback whatever host is asked for. */
final class Tunnel implements AutoCloseable {
    static final String LOGIN = "proxy-user:proxy-password";

    /** The hosts that were asked for. */
    final List<String> asked = new CopyOnWriteArrayList<>();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket listener;
    private final int target;

    Tunnel(ServerSocketFactory sockets, int target) throws IOException {
        this.target = target;
        listener = sockets.createServerSocket(0, 10, InetAddress.getLoopbackAddress());
        threads.submit((Callable<Void>) () -> {
            while (true) {
                Socket client = listener.accept();
                threads.submit(() -> serve(client));
            }
        });
    }

    String address(String scheme) {
        return scheme + "://" + LOGIN + "@127.0.0.1:" + listener.getLocalPort();
    }

    private boolean serve(Socket client) throws IOException {
        try (client;
                var server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            var in = new DataInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            boolean admitted = in.read() == 5 ? socks(in, out) : connect(in, out);
            if (admitted) {
                threads.submit(() -> server.getInputStream().transferTo(out));
                in.transferTo(server.getOutputStream());
            }
            return admitted;
        }
    }

    private boolean connect(DataInputStream in, OutputStream out) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) in.readUnsignedByte());
        }
        asked.add(head.toString().split("[ :]")[1]);
        boolean admitted = head.indexOf(Base64.getEncoder().encodeToString(LOGIN.getBytes(UTF_8))) > 0;
        out.write(("HTTP/1.1 " + (admitted ? "200 OK" : "403 Forbidden") + "\r\n\r\n").getBytes(UTF_8));
        return admitted;
    }

    private boolean socks(DataInputStream in, OutputStream out) throws IOException {
        counted(in);
        out.write(new byte[] {5, 2});
        in.skipNBytes(1);
        if (!LOGIN.equals(counted(in) + ":" + counted(in))) {
            return false;
        }
        out.write(new byte[] {1, 0});
        in.skipNBytes(4);
        asked.add(counted(in));
        in.skipNBytes(2);
        out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
        return true;
    }

    private static String counted(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
