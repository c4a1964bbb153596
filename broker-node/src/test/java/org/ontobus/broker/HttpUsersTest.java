package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpUsersTest {
    private static final String TURTLE = "text/turtle";

    @TempDir
    static Path data;

    private static Agency agency;
    private static Receiver receiver;
    private static volatile Duration ahead = Duration.ZERO;

    @BeforeAll
    static void start() throws Exception {
        receiver = new Receiver();
        agency = new Agency(
                data,
                node -> node.clock(() -> Instant.now().plus(ahead))
                        .httpOrigin("https://Bus.example:443/")
                        .allowWebhooksTo("127.0.0.1:" + receiver.port()));
    }

    @AfterAll
    static void stop() throws Exception {
        agency.close();
        receiver.close();
    }

    private static void publish(String... events) throws Exception {
        for (String event : events) {
            assertThat(agency.web("root").post("/events", TURTLE, event).statusCode())
                    .isEqualTo(202);
        }
    }

    private static Web logIn(String user) throws Exception {
        String cookie = new Web(agency.node)
                .call("/session", "{'name':'%s','password':'%s'}".formatted(user, Agency.password(user)))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
        return new Web(agency.node, "Cookie", "other=1; " + cookie.split(";", 2)[0]);
    }

    @Test
    void aSessionsCookieIsNamedByThePortThatTheBrowserSees() throws Exception {
        try (Relay tunnel = new Relay()) {
            tunnel.to(agency.node.httpUrl().getAuthority());
            URI far = URI.create("http://" + tunnel.address());
            String cookie = new Web(far)
                    .call("/session", "{'name':'root','password':'%s'}".formatted(Agency.password("root")))
                    .headers()
                    .firstValue("Set-Cookie")
                    .orElseThrow();

            assertThat(cookie).startsWith("ontobus-" + far.getPort() + "=");
            assertThat(new Web(far, "Cookie", cookie).get("/session").statusCode())
                    .isEqualTo(200);
        }
    }

    @Test
    void aBrowsersSessionEndsWithLoggingOutWithTimeAndWithItsUser() throws Exception {
        Web nobody = new Web(agency.node);
        assertThat(nobody.get("/session")
                        .headers()
                        .firstValue("WWW-Authenticate")
                        .orElseThrow())
                .startsWith("Basic");
        assertThat(nobody.call("/session", "{'name':'clerk','password':'wrong'}")
                        .statusCode())
                .isEqualTo(401);
        assertThat(nobody.post("/session", "application/json", "{\"password\":sesame}")
                        .body())
                .doesNotContain("sesame");

        Web clerk = logIn("clerk");
        assertThat(clerk.get("/session").body()).contains("\"clerk\"", "[\"publish\",\"subscribe\"]");
        assertThat(clerk.get("/session", "Origin", "https://bus.example").statusCode())
                .isEqualTo(200);
        assertThat(clerk.get("/session", "Origin", "http://bus.example").statusCode())
                .isEqualTo(403);
        clerk.call("/session/end", "{}");
        assertThat(clerk.get("/session").statusCode()).isEqualTo(401);

        Web late = logIn("clerk");
        ahead = Duration.ofHours(13);
        assertThat(late.get("/session").statusCode()).isEqualTo(401);

        Web removed = logIn("chief");
        agency.change("chief");
        assertThat(removed.get("/session").statusCode()).isEqualTo(401);
    }

    @Test
    void postingAndListeningGoByTheUsersTypes() throws Exception {
        assertThat(new Web(agency.node)
                        .post("/events", TURTLE, Agency.event("Flood", "a"))
                        .statusCode())
                .isEqualTo(401);
        assertThat(agency.web("desk")
                        .post("/events", TURTLE, Agency.event("Flood", "a"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(agency.web("gauge")
                        .post("/events", TURTLE, Agency.event("Payroll", "a"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(agency.web("desk").get("/events?type=Payroll").statusCode()).isEqualTo(403);

        try (Web.Listener listener = agency.web("desk").listen("envelope=true")) {
            publish(Agency.event("Plot", Agency.SECRET), Agency.event("Payroll", Agency.SECRET));
            agency.web("gauge").post("/events", TURTLE, Agency.event("Flood", "open"));
            assertThat(listener.next().json().at("/properties/ob_publisher").asText())
                    .isEqualTo("gauge");
        }
    }

    @Test
    void aWebhookIsItsOwnersAndGetsWhatThatOneMayReadAtTheTime() throws Exception {
        agency.change("user hook subscribe=Hazard");
        Web owner = agency.web("hook");
        String hook = "{'name':'mine','url':'" + receiver.url() + "','replace':true}";
        owner.call("/webhooks", hook);
        owner.call("/webhooks/pause", "{'name':'mine'}");
        publish(
                Agency.event("Payroll", Agency.SECRET),
                Agency.event("Plot", Agency.SECRET),
                Agency.event("Flood", "open"));
        agency.change("user hook subscribe=Flood");
        owner.call("/webhooks/resume", "{'name':'mine'}");

        assertThat(receiver.next().body()).contains("open");
        assertThat(owner.get("/webhooks/dead?name=mine").body()).doesNotContain(Agency.SECRET);
        assertThat(agency.web("root").get("/webhooks/dead?name=mine").body()).contains("lost the right");
        Web stranger = agency.web("clerk");
        assertThat(stranger.get("/webhooks").body()).doesNotContain("mine");
        assertThat(stranger.call("/webhooks", hook).statusCode()).isEqualTo(422);
        assertThat(stranger.call("/webhooks/remove", "{'name':'mine'}").statusCode())
                .isEqualTo(422);
        assertThat(agency.web("root")
                        .call("/webhooks/remove", "{'name':'mine'}")
                        .statusCode())
                .isEqualTo(200);
    }

    /** Dead letters outlast their webhook, and its name is then free. */
    @ParameterizedTest
    @ValueSource(strings = {"'type':'Hazard'", "'query':'any'"})
    void aNewWebhookInheritsNoOtherUsersDeadLetters(String subject) throws Exception {
        Web root = agency.web("root");
        String name = "{'name':'reused'}";
        String hook = "{'name':'reused','url':'" + receiver.url() + "',%s}";
        root.call("/webhooks", hook.formatted("'type':'Hazard'"));
        receiver.statuses.addAll(List.of(400, 400));
        publish(Agency.event("Plot", Agency.SECRET), Agency.event("Flood", "open"));
        receiver.next();
        receiver.next();
        TestGrid.eventually(
                () -> assertThat(root.get("/webhooks/dead?name=reused").body()).contains("\"count\":2"));
        root.call("/webhooks/remove", name);

        Web desk = agency.web("desk");
        assertThat(desk.call("/webhooks", hook.formatted(subject)).statusCode()).isEqualTo(200);
        String listed = desk.get("/webhooks/dead?name=reused").body();
        String retried = desk.call("/webhooks/retry", name).body();
        String discarded = desk.call("/webhooks/discard", name).body();
        desk.call("/webhooks/remove", name);

        root.call("/webhooks", hook.formatted("'type':'Hazard'"));
        String left = root.call("/webhooks/discard", name).body();
        root.call("/webhooks/remove", name);
        assertThat(listed).doesNotContain(Agency.SECRET).contains("\"count\":0");
        assertThat(List.of(retried, discarded)).allMatch(answer -> answer.contains("\"events\":0"));
        assertThat(left).contains("\"events\":2");
    }

    @Test
    void rowsThatWereGivenUpGoByThePresentRights() throws Exception {
        agency.change("user rower subscribe=Payroll,Flood");
        agency.node.queries().add("pay", "SELECT text FROM Payroll");
        Web owner = agency.web("rower");
        owner.call("/webhooks", "{'name':'rows','url':'" + receiver.url() + "','query':'pay'}");
        receiver.statuses.add(400);
        publish(Agency.event("Payroll", Agency.SECRET));
        receiver.next();
        TestGrid.eventually(
                () -> assertThat(owner.get("/webhooks/dead?name=rows").body()).contains(Agency.SECRET));

        agency.change("user rower subscribe=Flood");
        String listed = owner.get("/webhooks/dead?name=rows").body();
        owner.call("/webhooks/remove", "{'name':'rows'}");
        agency.node.queries().remove("pay");
        assertThat(listed).doesNotContain(Agency.SECRET);
    }

    @Test
    void anExplanationHasOnlyTheUsersTypes() throws Exception {
        String question = "{'documents':['%s']}";
        Base64.Encoder base64 = Base64.getEncoder();
        String both =
                base64.encodeToString((Agency.event("Flood", "a") + Agency.event("Payroll", "b")).getBytes(UTF_8));
        String hidden = base64.encodeToString(Agency.event("Payroll", "c").getBytes(UTF_8));

        assertThat(agency.web("desk").call("/explain", question.formatted(both)).body())
                .contains("Flood")
                .doesNotContain("Payroll");
        assertThat(agency.web("desk")
                        .call("/explain", question.formatted(hidden))
                        .body())
                .contains("forbidden", "\"matches\":false")
                .doesNotContain("Payroll");
        assertThat(agency.web("root").call("/explain", question.formatted(both)).body())
                .contains("Payroll");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/ontology", "/asyncapi.json", "/sparql?query=SELECT*%7B?s?p?o%7D"})
    void theOntologyShowsOnlyTheUsersTypes(String path) throws Exception {
        assertThat(agency.web("desk").get(path).body())
                .contains("Flood", "level")
                .doesNotContain("Payroll", "Plot", "customer");
        assertThat(agency.web("root").get(path).body()).contains("Payroll", "Plot", "customer");
    }
}
