package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** A STOMP connection that shows frames as they are on the wire, and sends without waiting. */
final class RawStomp implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;

    /** {@code headers} are its lines, still escaped. */
    record Frame(String command, List<String> headers, String body) {}

    RawStomp(Node node, String version, String user, String password) throws IOException {
        socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(node.url()).getPort());
        socket.setSoTimeout((int) TestNode.PATIENCE_MS);
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
        send("CONNECT\naccept-version:" + version + "\nhost:localhost\nlogin:" + user + "\npasscode:" + password, "");
        assertThat(next().command()).isEqualTo("CONNECTED");
    }

    void send(String head, String body) throws IOException {
        socket.getOutputStream().write((head + "\n\n" + body + "\0").getBytes(UTF_8));
    }

    Frame next() throws IOException {
        String command = until('\n');
        while (command.isEmpty()) {
            command = until('\n');
        }
        List<String> headers = new ArrayList<>();
        int length = 0;
        for (String line = until('\n'); !line.isEmpty(); line = until('\n')) {
            assertThat(line).as("a header").doesNotContain("\0", "\r");
            headers.add(line);
            length = line.startsWith("content-length:") ? Integer.parseInt(line.split(":", 2)[1]) : length;
        }
        return new Frame(command, headers, new String(in.readNBytes(length), UTF_8) + until(0));
    }

    private String until(int end) throws IOException {
        ByteArrayOutputStream read = new ByteArrayOutputStream();
        for (int next = in.read(); next != end; next = in.read()) {
            assertThat(next).as("the connection is open").isNotNegative();
            read.write(next);
        }
        return read.toString(UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
