package org.ontobus.broker;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.ontobus.broker.grid.Endpoint;

/** A port that passes its connections on to another, which a test can change. */
final class Relay implements AutoCloseable {
    private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new ArrayList<>();
    private Endpoint target = new Endpoint("127.0.0.1", 0);
    private int connections;
    private volatile boolean stranding;

    Relay() throws IOException {
        run(() -> {
            while (!door.isClosed()) {
                pass(door.accept());
            }
        });
    }

    private interface Work {
        void run() throws IOException;
    }

    String address() {
        return "127.0.0.1:" + door.getLocalPort();
    }

    synchronized int connections() {
        return connections;
    }

    /** Cuts those that it has. */
    synchronized void to(String address) throws IOException {
        target = Endpoint.parse(address);
        cut();
    }

    /** Cuts them for their callers alone. The target hears of no end until they are cut. */
    synchronized void strand() throws IOException {
        stranding = true;
        for (Socket socket : sockets) {
            if (socket.getLocalPort() == door.getLocalPort()) {
                socket.close();
            }
        }
    }

    @Override
    public synchronized void close() throws IOException {
        door.close();
        cut();
    }

    private void cut() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
    }

    private synchronized void pass(Socket near) throws IOException {
        connections++;
        try {
            Socket far = new Socket(target.host(), target.port());
            sockets.addAll(List.of(near, far));
            copy(near, far);
            copy(far, near);
        } catch (IOException nobodyThere) {
            near.close();
        }
    }

    private void copy(Socket from, Socket to) {
        run(() -> {
            try {
                from.getInputStream().transferTo(to.getOutputStream());
            } finally {
                if (!stranding) {
                    to.close();
                }
            }
        });
    }

    private static void run(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // That ends it.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
