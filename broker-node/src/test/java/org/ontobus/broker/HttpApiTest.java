package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpApiTest {
    private static final String JSON = "Content-Type: application/json\r\n";
    private static final String PUSH =
            "{\"files\":[{\"name\":\"a.ttl\",\"text\":\"<urn:ex#A> a <http://www.w3.org/2002/07/owl#Class> .\"}]}";

    @TempDir
    static Path data;

    private static Node node;

    @BeforeAll
    static void start() {
        node = Node.builder(data).port(0).httpPort(0).start();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    /** By hand, since the JDK's client will not send another Host. */
    private static String post(String path, String host, String headers, String body) throws IOException {
        try (Socket socket = new Socket(node.httpUrl().getHost(), node.httpUrl().getPort())) {
            socket.getOutputStream()
                    .write(("POST " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n" + headers
                                    + "Content-Length: " + body.length() + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/schemas", "/schemas/diff", "/schemas/rollback", "/rejected/resend"})
    void aPageOfAnotherOriginIsKeptOut(String path) throws IOException {
        String host = node.httpUrl().getAuthority();
        int revision = node.schemas().catalog().revision();

        assertThat(post(path, host, JSON + "Origin: http://pages.example\r\n", PUSH))
                .startsWith("HTTP/1.1 403");
        assertThat(post(path, host, JSON + "Origin: null\r\n", PUSH)).startsWith("HTTP/1.1 403");
        assertThat(post(path, host, JSON + "Origin: http://127.0.0.1:1\r\n", PUSH))
                .startsWith("HTTP/1.1 403");
        assertThat(post(path, "pages.example", JSON + "Origin: http://pages.example\r\n", PUSH))
                .startsWith("HTTP/1.1 403");
        assertThat(post(path, host, "Content-Type: text/plain\r\n", PUSH)).startsWith("HTTP/1.1 415");
        assertThat(node.schemas().catalog().revision()).isEqualTo(revision);
    }

    @Test
    void requestsOnOneConnectionAreAnsweredInTurnWhateverBecomesOfEach() throws IOException {
        String chunks = "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n1\r\n}\r\n0\r\n\r\n";
        try (Socket socket = new Socket(node.httpUrl().getHost(), node.httpUrl().getPort())) {
            socket.setSoTimeout((int) TestNode.PATIENCE_MS);
            socket.getOutputStream()
                    .write(("POST /nothing HTTP/1.1\r\n" + chunks
                                    + "POST /schemas/diff HTTP/1.1\r\nExpect: 100-continue\r\n" + JSON + chunks
                                    + "HEAD /status HTTP/1.1\r\n\r\n"
                                    + "GET /status?name=%zz HTTP/1.1\r\n\r\n"
                                    + "GET /health HTTP/1.1\r\n\r\n"
                                    + "nonsense\r\n\r\n")
                            .getBytes(UTF_8));
            String answers = new String(socket.getInputStream().readAllBytes(), UTF_8);

            assertThat(answers.lines().filter(line -> line.startsWith("HTTP/")).map(line -> line.split(" ", -1)[1]))
                    .containsExactly("404", "100", "200", "200", "400", "200", "400");
            assertThat(answers.lines().filter(line -> line.startsWith("{"))).hasSize(5);
        }
    }

    @Test
    void aPageOfTheNodeItselfMayPushAndABreakIsAConflict() throws IOException {
        String host = node.httpUrl().getAuthority();

        assertThat(post("/schemas", host, JSON + "Origin: http://" + host + "\r\n", PUSH))
                .startsWith("HTTP/1.1 200")
                .contains("\"applied\":true");
        assertThat(post("/schemas", host, JSON, "{\"remove\":[\"a.ttl\"]}"))
                .startsWith("HTTP/1.1 409")
                .contains("problem+json", "\"code\":\"breaking-change\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {                                       | 400
            {"fils":[]}                             | 400
            {"files":[null]}                        | 400
            null                                    | 422
            {"files":[{"name":"b.ttl","text":"?"}]} | 422
            {"files":[{"text":""}]}                 | 422
            {"remove":["nothing.ttl"]}              | 422
            """)
    void aWrongRequestIsAProblem(String body, int status) throws IOException {
        assertThat(post("/schemas", "localhost", JSON, body))
                .startsWith("HTTP/1.1 " + status)
                .contains("\"detail\":");
    }
}
