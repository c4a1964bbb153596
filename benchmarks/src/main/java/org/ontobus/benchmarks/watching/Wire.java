package org.ontobus.benchmarks.watching;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Scanner;
import java.util.regex.Pattern;
import org.ontobus.benchmarks.harness.CheckFailure;

/** A subscriber on a bare socket, which unlike a library can stop reading, or vanish without a word. */
public final class Wire implements Closeable {
    private static final int MQTT_CONNECT = 0x10;
    private static final int MQTT_SUBSCRIBE = 0x82;
    private static final int MQTT_CLEAN_SESSION = 2;

    private final Socket socket = new Socket();
    private final Scanner in;

    private Wire(URI address) throws IOException {
        socket.setReceiveBufferSize(1 << 16);
        socket.setSoTimeout((int) Site.PATIENCE.toMillis());
        socket.connect(new InetSocketAddress(address.getHost(), address.getPort()));
        in = new Scanner(socket.getInputStream(), ISO_8859_1);
    }

    public static Wire stream(URI http, String query) throws IOException {
        Wire wire = new Wire(http);
        wire.write("GET /events?" + query + " HTTP/1.0\r\nHost: localhost\r\n\r\n");
        String status = wire.in.nextLine();
        Site.check(status.contains(" 200"), "a stream was refused: " + status);
        return wire;
    }

    public static Wire stomp(URI broker, String selector) throws IOException {
        Wire wire = new Wire(broker);
        wire.write("CONNECT\naccept-version:1.2\nhost:localhost\n\n\0");
        wire.await(Pattern.compile("CONNECTED"));
        wire.write("SUBSCRIBE\nid:0\ndestination:events.Reading\nselector:" + selector + "\n\n\0");
        return wire;
    }

    /** MQTT 3.1.1, which has no filters, with a clean session. */
    public static Wire mqtt(URI broker, String clientId) throws IOException {
        Wire wire = new Wire(broker);
        wire.packet(MQTT_CONNECT, counted("MQTT") + "\4" + (char) MQTT_CLEAN_SESSION + "\0\0" + counted(clientId));
        wire.await(Pattern.compile("\\x20\\x02\\x00\\x00"));
        wire.packet(MQTT_SUBSCRIBE, "\0\1" + counted("events/Reading/#") + "\0");
        return wire;
    }

    /** Makes closing reset the connection. */
    public void spoil() throws IOException {
        socket.setSoLinger(true, 0);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** The next text that fits. */
    public String await(Pattern pattern) {
        String found = in.findWithinHorizon(pattern, 0);
        if (found == null) {
            throw new CheckFailure("a connection ended or fell silent before " + pattern + " came");
        }
        return found;
    }

    private static String counted(String text) {
        return "\0" + (char) text.length() + text;
    }

    private void packet(int kind, String content) throws IOException {
        write("" + (char) kind + (char) content.length() + content);
    }

    private void write(String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }
}
