package org.ontobus.benchmarks.limits;

import static org.ontobus.benchmarks.limits.Client.note;
import static org.ontobus.benchmarks.limits.Probe.cheap;
import static org.ontobus.benchmarks.limits.Probe.costly;
import static org.ontobus.benchmarks.limits.Probe.each;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.ontobus.benchmarks.watching.Site;

/** Rules, queries and backlogs that would hold more than they may, or than the heap can. */
final class StateProbes {
    private static final String WINDOW = "insert into Seen select key, text from Note#time(1 hour) having count(*) < 0";
    private static final String JOIN =
            "@Volatile insert into Seen select a.key as key from Note#length(999) a, Note#length(999) b, Note#length(999) c, Note#length(999) d where a.key || b.key || c.key || d.key = ''";
    private static final String NO_ROOM = "suspended.*heap";

    private StateProbes() {}

    static List<Probe> all() {
        return List.of(
                cheap(
                        "A pattern of 33 KiB",
                        "^422.*(32 KiB|max-filter-bytes|32768)",
                        client -> client.addRule(
                                "probe.pattern", "match Note(text = '" + "x".repeat(33 << 10) + "') emit new Seen()")),
                cheap(
                        "A pattern 41 levels deep",
                        "^422.*(deep|levels)",
                        client -> client.addRule(
                                "probe.pattern",
                                "match " + "(".repeat(41) + "Note()" + ")".repeat(41) + " emit new Seen()")),
                costly(
                        "EPL 10,000 levels deep",
                        "^422.*(deep|levels)",
                        client -> client.addRule(
                                "probe.epl",
                                "insert into Seen select " + "(".repeat(10_000) + "1" + ")".repeat(10_000)
                                        + " as one from Note")),
                costly(
                        "EPL of 4 MiB",
                        "^422.*(large|long)",
                        client -> client.addRule(
                                "probe.epl",
                                "insert into Seen select key from Note where " + each(250_000, "key = 'k#'", " or "))),
                costly(
                        "A rule's join that runs away",
                        "suspended.*steps",
                        client -> rule(client, "probe.epl", JOIN, 1000, 0)),
                costly(
                        "150,000 events through a rule",
                        "took all",
                        client -> rule(
                                client,
                                "probe.epl",
                                "@Horizon('1h') insert into Seen select key from Note(text = '')#length(10) having count(*) < 0",
                                150_000,
                                0)),
                costly(
                        "150,000 events in a window",
                        "took all",
                        client -> rule(client, "probe.epl", WINDOW, 150_000, 0)),
                costly("A window of 400 MB", NO_ROOM, client -> rule(client, "probe.epl", WINDOW, 20_000, 20_000)),
                costly(
                        "400 MB that wait to be put in order",
                        "^took 19",
                        client -> rule(
                                client,
                                "probe.epl",
                                "@Lateness('1h') insert into Seen select key, text from Note",
                                20_000,
                                20_000)),
                costly(
                        "300,000 partial matches",
                        NO_ROOM,
                        client -> rule(
                                client,
                                "probe.pattern",
                                "match Note(key = $key) -> Note(key = $key, text = 'end') within 1h\nemit new Seen($key)",
                                300_000,
                                0)),
                costly(
                        "150,000 open incidents",
                        NO_ROOM,
                        client -> rule(
                                client,
                                "probe.incidents",
                                "from Note\ngroup by key\nwait 1h\nresolve after 2h",
                                150_000,
                                0)),
                costly("400 MB into a query's store", "[1-9]\\d* rows dropped", StateProbes::stored),
                costly("400 MB for a consumer that is stuck", "20000 wait", client -> stuck(client, 20_000, 10_000)),
                cheap("A subscription's backlog at its limit", "subscription-full", StateProbes::full));
    }

    private static void flood(Client client, int events, int chars) throws JMSException {
        String filling = "x".repeat(chars);
        client.flood(events, i -> note("<key>k" + i + "</key><text>" + (chars == 0 ? "" : i + filling) + "</text>"));
    }

    private static String rule(Client client, String file, String text, int events, int chars)
            throws JMSException, IOException, InterruptedException {
        String added = client.addRule(file, text);
        Site.check(added.startsWith("200"), added);
        flood(client, events, chars);
        JsonNode progress = client.await("/rules", page -> page.path("backlog").asLong() == 0)
                .findPath("progress");
        client.post("/rules/remove", Map.of("names", List.of("probe")));
        String suspension = progress.path("suspension").asText();
        long taken = progress.path("taken").asLong();
        return !suspension.isEmpty()
                ? "suspended after " + taken + ": " + suspension
                : taken == events ? "took all" : "took " + taken;
    }

    private static String stored(Client client) throws JMSException, IOException, InterruptedException {
        for (int i = 0; i < 10; i++) {
            client.site.post(
                    "/queries",
                    Map.of(
                            "name",
                            "probe" + i,
                            "text",
                            "SELECT text FROM Note WHERE key LIKE '%" + i + "' STORE last 100000"));
        }
        flood(client, 20_000, 20_000);
        long dropped = client.await("/queries", page -> page.findPath("dropped").asLong() > 0)
                .findPath("dropped")
                .asLong();
        for (int i = 0; i < 10; i++) {
            client.site.post("/queries/remove", Map.of("name", "probe" + i));
        }
        return dropped + " rows dropped";
    }

    private static String stuck(Client client, int events, int chars)
            throws JMSException, IOException, InterruptedException {
        client.session.createSharedDurableConsumer(client.session.createTopic("events.Note"), "stuck");
        flood(client, events, chars);
        return client.site
                        .post("/subscriptions/remove", Map.of("name", "stuck"))
                        .findPath("events")
                        .asLong() + " wait";
    }

    private static String full(Client client) throws JMSException, IOException, InterruptedException {
        client.session
                .createSharedDurableConsumer(client.session.createTopic("events.Note"), "full")
                .close();
        client.site.post("/subscriptions/limit", Map.of("name", "full", "events", 1));
        client.publish(note(""));
        String answer = client.publish(note(""));
        client.session.unsubscribe("full");
        return answer;
    }
}
