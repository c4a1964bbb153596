package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.testing.Fixtures;

/** Events are published on the node a, and the webhooks are on b. */
class WebhooksTest {
    @TempDir
    static Path data;

    private static TestGrid grid;
    private static Receiver receiver;
    private static Receiver other;
    private static volatile boolean nameHasMoved;

    private final Web web = new Web(grid.on("b").node);

    @BeforeAll
    static void start() throws Exception {
        receiver = new Receiver();
        other = new Receiver();
        grid = new TestGrid(data);
        grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("a"));
        grid.start("b", node -> {
            node.web.resolver =
                    name -> new InetAddress[] {InetAddress.getByName(nameHasMoved ? "127.0.0.2" : "127.0.0.1")};
            return node.registrar("a")
                    .peer(grid.address("a"))
                    .allowWebhooksTo("127.0.0.1:" + receiver.port())
                    .allowWebhooksTo("*.hooks.test")
                    .bounds(Bounds.DEFAULT.withPageAfter(64 << 10));
        });
        grid.settle();
    }

    @AfterEach
    void removeAll() throws Exception {
        for (JsonNode webhook : Web.json(web.get("/webhooks")).get("webhooks")) {
            change("remove", webhook.get("name").asText());
        }
        assertThat(receiver.calls).isEmpty();
        assertThat(other.calls).isEmpty();
    }

    @AfterAll
    static void stop() throws Exception {
        grid.close();
        receiver.close();
        other.close();
    }

    private HttpResponse<String> add(String name, String url, String more) throws Exception {
        return web.call(
                "/webhooks", "{'name':'%s','url':'%s','type':'Sale','backoff':'10ms'%s}".formatted(name, url, more));
    }

    private JsonNode change(String verb, String name) throws Exception {
        HttpResponse<String> answer = web.call("/webhooks/" + verb, "{'name':'" + name + "'}");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return Web.json(answer);
    }

    private void await(String key, String value) {
        TestGrid.eventually(() -> assertThat(
                        Web.json(web.get("/webhooks")).at("/webhooks/0/" + key).asText())
                .contains(value));
    }

    private static void publish(int... ids) throws Exception {
        for (int id : ids) {
            assertThat(new Web(grid.on("a").node)
                            .post("/events?channel=" + Web.escaped("é\r\nX: 1"), "text/xml", TestNode.order(id))
                            .statusCode())
                    .isEqualTo(202);
        }
    }

    @Test
    void eventsFromTheGridArriveInOrderAndSigned() throws Exception {
        String secret = Web.json(add("signed", receiver.url(), ",'selector':'id > 1','authorization':'Bearer t0ken'"))
                .get("secret")
                .asText();
        try (Web.Listener listener = web.listen("type=Sale")) {
            publish(1, 2, 3, 4);
            assertThat(listener.nextId()).isEqualTo(1);
        }
        Receiver.Call call = receiver.next();

        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
        byte[] signed =
                mac.doFinal((call.header("webhook-id") + "." + call.header("webhook-timestamp") + "." + call.body())
                        .getBytes(UTF_8));
        assertThat(call.header("webhook-signature"))
                .isEqualTo("v1," + Base64.getEncoder().encodeToString(signed));
        assertThat(call.id()).isEqualTo(2);
        assertThat(call.target()).isEqualTo("/in?a=b");
        assertThat(call.header("Content-Type")).isEqualTo("application/ld+json; charset=utf-8");
        assertThat(call.header("Authorization")).isEqualTo("Bearer t0ken");
        assertThat(call.header("ob-channel")).isEqualTo("%C3%A9%0D%0AX:%201");
        assertThat(receiver.ids(2)).containsExactly(3, 4);
        assertThat(web.get("/webhooks").body()).doesNotContain(secret, "t0ken");
    }

    @Test
    void anEventIsTriedAgainThenGivenUpAndCanBeSentOnceMore() throws Exception {

        receiver.location = other.url();
        receiver.statuses.addAll(List.of(500, 307, 0, 503, 204, 422));
        add("failing", receiver.url(), ",'attempts':3,'timeout':'1s'");
        publish(1, 2, 3);

        Receiver.Call first = receiver.next();
        assertThat(receiver.ids(5)).containsExactly(1, 1, 2, 2, 3);
        await("givenUp", "2");
        JsonNode dead = Web.json(web.get("/webhooks/dead?name=failing"));
        assertThat(dead.findValuesAsText("error"))
                .containsExactly(
                        "the webhook failing gave up after 3 attempts: no answer came within 1s",
                        "the webhook failing gave up after 1 attempt: the server answered 422");

        assertThat(change("retry", "failing").get("events").asInt()).isEqualTo(2);
        Receiver.Call again = receiver.next();
        assertThat(again.body()).isEqualTo(first.body());
        assertThat(again.header("webhook-id")).isEqualTo(first.header("webhook-id"));
        assertThat(receiver.next().header("webhook-id")).isNotEqualTo(first.header("webhook-id"));
        assertThat(Web.json(web.get("/webhooks/dead?name=failing")).get("count").asInt())
                .isZero();
    }

    @Test
    void aPagedBacklogAndItsPagedDeadLettersKeepTheirOrder() throws Exception {
        List<Integer> ids = IntStream.rangeClosed(1, 30).boxed().toList();
        ids.forEach(id -> receiver.statuses.add(400));
        add("paged", receiver.url(), "");
        change("pause", "paged");
        for (int id : ids) {
            String customer = "x".repeat(id % 10 == 0 ? 200_000 : 5000);
            web.post("/events", "text/xml", Fixtures.order("id='" + id + "'", "<customer>" + customer + "</customer>"));
        }
        assertThat(web.get("/subscriptions?name=paged").body()).contains("\"paging\":true");
        change("resume", "paged");
        assertThat(receiver.ids(30)).isEqualTo(ids);
        await("givenUp", "30");

        assertThat(change("retry", "paged").get("events").asInt()).isEqualTo(30);
        assertThat(receiver.ids(30)).isEqualTo(ids);
        assertThat(change("discard", "paged").get("events").asInt()).isZero();
    }

    @Test
    void aServerThatIsGonePausesItAndAReplacementGetsTheBacklog() throws Exception {
        receiver.statuses.add(410);
        add("gone", receiver.url(), "");
        publish(1, 2);
        assertThat(receiver.ids(1)).containsExactly(1);
        await("state", "paused");

        assertThat(add("gone", receiver.url() + "2", "").statusCode()).isEqualTo(422);
        assertThat(add("gone", receiver.url() + "2", ",'replace':true,'format':'turtle'")
                        .body())
                .contains("cannot change");
        assertThat(add("gone", receiver.url() + "2", ",'replace':true").statusCode())
                .isEqualTo(200);
        assertThat(receiver.next().target()).endsWith("b2");
        assertThat(receiver.ids(1)).containsExactly(2);
    }

    @Test
    void onlyAllowedHostsAreCalledWhereverANameComesToPoint() throws Exception {
        assertThat(new Web(grid.on("a").node)
                        .call("/webhooks", "{'name':'n','url':'" + receiver.url() + "'}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(add("n", other.url(), "").statusCode()).isEqualTo(403);
        assertThat(add("n", "http://localhost:" + receiver.port(), "").statusCode())
                .isEqualTo(403);
        assertThat(add("n", "http://a.hooks.test:" + other.port(), "").body())
                .contains("resolves to an internal address");

        assertThat(add("n", "http://a.hooks.test:" + receiver.port(), ",'attempts':1")
                        .statusCode())
                .isEqualTo(200);
        nameHasMoved = true;
        publish(1);
        await("reason", "resolves to an internal address");
        assertThat(receiver.calls).isEmpty();
        nameHasMoved = false;
        assertThat(receiver.next().header("Host")).isEqualTo("a.hooks.test:" + receiver.port());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'secret':'short'",
                "'attempts':-1",
                "'timeout':'1h'",
                "'selector':'a ='",
                "'channel':'a..b'",
                "'authorization':'a\\nb'"
            })
    void aWrongOneLeavesNothingBehind(String part) throws Exception {
        assertThat(add("wrong", receiver.url(), "," + part).statusCode()).isEqualTo(422);
        assertThat(Web.json(web.get("/webhooks")).get("webhooks")).isEmpty();
    }

    @Test
    void removingItsSubscriptionRemovesIt() throws Exception {
        add("removed", receiver.url(), "");
        grid.on("b").node.subscriptions().remove(new Upkeep.Named("removed", ""));

        TestGrid.eventually(
                () -> assertThat(Web.json(web.get("/webhooks")).get("webhooks")).isEmpty());
    }
}
