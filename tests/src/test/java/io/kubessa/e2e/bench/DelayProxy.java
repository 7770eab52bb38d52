package io.kubessa.e2e.bench;

import io.kubessa.e2e.fixture.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Passes TCP through, TLS and all, with half a round trip's delay each way. */
final class DelayProxy implements AutoCloseable {
    private record Chunk(long due, byte[] bytes) {}

    private final ServerSocket listener =
            Scratch.unchecked(() -> new ServerSocket(0, 200, InetAddress.getLoopbackAddress()));
    private final long oneWayNanos;

    DelayProxy(int targetPort, Duration roundTrip) {
        oneWayNanos = roundTrip.toNanos() / 2;
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                var server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                relay(client, server);
                relay(server, client);
            }
        });
    }

    String address() {
        return "https://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void relay(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        var inFlight = new LinkedBlockingQueue<Chunk>();
        inBackground(() -> {
            try {
                byte[] buffer = new byte[1 << 18];
                for (int length = from.getInputStream().read(buffer);
                        length > 0;
                        length = from.getInputStream().read(buffer)) {
                    inFlight.add(new Chunk(System.nanoTime() + oneWayNanos, Arrays.copyOf(buffer, length)));
                }
            } finally {
                inFlight.add(new Chunk(0, new byte[0]));
            }
            return null;
        });
        inBackground(() -> {
            try (to) {
                for (Chunk chunk = inFlight.take(); chunk.bytes().length > 0; chunk = inFlight.take()) {
                    TimeUnit.NANOSECONDS.sleep(chunk.due() - System.nanoTime());
                    to.getOutputStream().write(chunk.bytes());
                }
            }
            return null;
        });
    }

    /** The task ends by an exception when its socket closes. */
    private static void inBackground(Callable<Void> task) {
        var thread = new Thread(new FutureTask<>(task));
        thread.setDaemon(true);
        thread.start();
    }
}
