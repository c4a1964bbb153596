package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A plain HTTP client of a node. */
final class Web {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI url;
    private final List<String> usual;

    /** Sees every answer. */
    Consumer<HttpResponse<String>> watcher = answer -> {};

    /** One server-sent event. */
    record Frame(String name, String id, String data) {
        JsonNode json() throws IOException {
            return JSON.readTree(data);
        }
    }

    /** With the headers, as names and values in turn, that each request has. */
    Web(Node node, String... headers) {
        this(node.httpUrl(), headers);
    }

    Web(URI url, String... headers) {
        this.url = url;
        usual = List.of(headers);
    }

    static String escaped(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    static JsonNode json(HttpResponse<String> answer) throws IOException {
        return JSON.readTree(answer.body());
    }

    HttpResponse<String> get(String path, String... headers) throws Exception {
        return send(request(path, headers));
    }

    HttpResponse<String> post(String path, String contentType, String body, String... headers) throws Exception {
        return post(path, contentType, body.getBytes(UTF_8), headers);
    }

    HttpResponse<String> post(String path, String contentType, byte[] body, String... headers) throws Exception {
        return send(request(path, headers)
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
    }

    /** Posts JSON that is written with single quotes. */
    HttpResponse<String> call(String path, String json) throws Exception {
        return post(path, "application/json", json.replace('\'', '"'));
    }

    /** Returns once the subscription is made. It reads only when asked, as a slow client does. */
    Listener listen(String query, String... headers) throws IOException {
        return new Listener(query, headers);
    }

    private HttpRequest.Builder request(String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path)).timeout(Duration.ofMinutes(1));
        String[] all = Stream.concat(usual.stream(), Stream.of(headers)).toArray(String[]::new);
        return all.length == 0 ? request : request.headers(all);
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> answer = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        watcher.accept(answer);
        return answer;
    }

    /** Speaks HTTP/1.0, whose streams have no chunks. */
    final class Listener implements AutoCloseable {
        final String queue;
        private final Socket socket = new Socket();
        private final BufferedReader in;

        private Listener(String query, String... headers) throws IOException {
            socket.setReceiveBufferSize(8192);
            socket.connect(new InetSocketAddress(url.getHost(), url.getPort()));
            socket.setSoTimeout((int) TestNode.PATIENCE_MS);
            StringBuilder head = new StringBuilder("GET /events?" + query + " HTTP/1.0\r\n");
            List<String> all = Stream.concat(usual.stream(), Stream.of(headers)).toList();
            for (int i = 0; i < all.size(); i += 2) {
                head.append(all.get(i)).append(": ").append(all.get(i + 1)).append("\r\n");
            }
            socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
            in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            assertThat(in.readLine()).endsWith("200 OK");
            String line = in.readLine();
            while (!line.startsWith(": subscribed as ")) {
                line = in.readLine();
            }
            queue = line.substring(line.lastIndexOf(' ') + 1);
        }

        /** Null at the end. */
        Frame next() throws IOException {
            String name = "message";
            String id = "";
            List<String> data = new ArrayList<>();
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.isEmpty() && !data.isEmpty()) {
                    return new Frame(name, id, String.join("\n", data));
                } else if (line.startsWith("data: ")) {
                    data.add(line.substring(6));
                } else if (line.startsWith("id: ")) {
                    id = line.substring(4);
                } else if (line.startsWith("event: ")) {
                    name = line.substring(7);
                }
            }
            return null;
        }

        int nextId() throws IOException {
            return next().json().get("id").asInt();
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
