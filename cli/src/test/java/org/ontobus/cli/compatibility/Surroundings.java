package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Stands in for the servers that a stored node remembers: its webhook's, and the other node at its old address. */
final class Surroundings implements AutoCloseable {
    private static final String PORT = "((?:\\d\\x00?){5})";

    final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
    private final HttpServer hook;
    private final ServerSocket absent;

    /** {@code signed} is the text that the signature is of. */
    record Call(String signed, String signature) {}

    Surroundings() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        absent = new ServerSocket(0, 50, loopback);
        new Thread(this::turnAway).start();
        hook = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        hook.createContext("/", exchange -> {
            Function<String, String> header =
                    name -> exchange.getRequestHeaders().getFirst("webhook-" + name);
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            calls.add(new Call(
                    String.join(".", header.apply("id"), header.apply("timestamp"), body), header.apply("signature")));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        hook.start();
    }

    String hookAddress() {
        return "127.0.0.1:" + hook.getAddress().getPort();
    }

    /** The ports that a folder remembers may be anyone's by now, so it is given these. */
    Path adopt(Path data) throws IOException {
        Path bindings = data.resolve("bindings");
        Journals.overwrite(bindings, Journals.spelled("127.0.0.1:") + PORT, "" + absent.getLocalPort());
        Journals.overwrite(
                bindings,
                Journals.spelled("http://127.0.0.1:") + PORT,
                "" + hook.getAddress().getPort());
        return data;
    }

    private void turnAway() {
        try {
            while (true) {
                absent.accept().close();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() throws IOException {
        hook.stop(0);
        absent.close();
    }
}
