package org.ontobus.benchmarks.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ontobus.benchmarks.limits.Probe.cheap;
import static org.ontobus.benchmarks.limits.Probe.costly;
import static org.ontobus.benchmarks.limits.Probe.each;

import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.watching.Wire;

/** Filters, queries and requests that are past their limits. */
final class RequestProbes {
    private RequestProbes() {}

    static List<Probe> all() {
        return List.of(
                cheap(
                        "A selector of 33 KiB",
                        "max-filter-bytes",
                        client -> client.subscribe("text = '" + "x".repeat(33 << 10) + "'")),
                cheap(
                        "A selector of 4 MiB",
                        "max-filter-bytes",
                        client -> client.subscribe("text = '" + "x".repeat(4 << 20) + "'")),
                cheap(
                        "SQL 10,000 levels deep",
                        "max-filter-depth",
                        client -> client.subscribe(within(10_000, "n = 1"))),
                cheap(
                        "XPath 10,000 levels deep",
                        "max-filter-depth",
                        client -> client.subscribe("XPATH '" + within(10_000, "/Note") + "'")),
                cheap(
                        "SPARQL 10,000 levels deep",
                        "max-filter-depth",
                        client -> ask(client, "FILTER " + within(10_000, "true"))),
                cheap(
                        "A number of 401 digits",
                        "400 digits",
                        client -> client.subscribe("XPATH '/Note[sum(n) = " + "1".repeat(401) + "]'")),
                cheap(
                        "A regular expression of 10^9 parts",
                        "too large",
                        client -> client.subscribe("XPATH '/Note[matches(text, \"((a{1000}){1000}){1000}\")]'")),
                cheap("257 variables in SPARQL", "256", client -> ask(client, each(257, "BIND (1 AS ?v#)", " "))),
                cheap(
                        "EXISTS five deep",
                        "EXISTS deeper",
                        client -> ask(client, "FILTER EXISTS { ".repeat(5) + "}".repeat(5))),
                cheap("A filter that runs away", "max-filter-work", RequestProbes::runaway),
                cheap(
                        "A query of 33 KiB",
                        "^4.*max-filter-bytes",
                        client -> query(client, "SELECT text FROM Note WHERE text = '" + "x".repeat(33 << 10) + "'")),
                cheap(
                        "A query of 257 columns",
                        "^4.*256",
                        client -> query(client, "SELECT " + each(257, "text AS c#", ", ") + " FROM Note")),
                costly("A table of 17 MiB", "^4.*(16 MiB|heap)", client -> table(client, "x".repeat(100), 170_000)),
                costly("A table of 1,200,000 short rows", "^4.*heap", client -> table(client, "x", 1_200_000)),
                costly(
                        "An ontology query that runs away",
                        "^400.*cut off",
                        client -> client.ask(client.site.request("/sparql?query="
                                + URLEncoder.encode("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }", UTF_8)))),
                cheap(
                        "A URL of 129 KiB",
                        "^414",
                        client -> client.ask(client.site.request("/status?name=" + "x".repeat(129 << 10)))),
                cheap(
                        "Headers of 65 KiB",
                        "^431",
                        client -> client.ask(client.site.request("/status").header("Filling", "x".repeat(65 << 10)))),
                costly("Schemas of 129 MiB", "^413", client -> schema(client, "#" + "x".repeat(129 << 20))),
                costly("Schemas of 100 MiB", "^413.*heap", client -> schema(client, "#" + "x".repeat(100 << 20))),
                costly(
                        "A schema of 1,000,000 classes",
                        "^4.*heap",
                        client -> schema(
                                client,
                                "@prefix : <urn:many:> . @prefix o: <http://www.w3.org/2002/07/owl#> . "
                                        + each(800_000, ":C# a o:Class .", ""))),
                costly("2,001 streams", "503", RequestProbes::streams));
    }

    private static String within(int depth, String middle) {
        return "(".repeat(depth) + middle + ")".repeat(depth);
    }

    private static String ask(Client client, String pattern) {
        return client.subscribe("ob_sparql = 'ASK { " + pattern + " }'");
    }

    private static String query(Client client, String text) throws IOException, InterruptedException {
        return client.post("/queries", Map.of("name", "probe", "text", text));
    }

    private static String table(Client client, String cell, int rows) throws IOException, InterruptedException {
        return client.post(
                "/tables",
                Map.of(
                        "name",
                        "probe",
                        "file",
                        "probe.csv",
                        "content",
                        ("key,cell\n" + each(rows, "#," + cell, "\n")).getBytes(UTF_8)));
    }

    private static String schema(Client client, String text) throws IOException, InterruptedException {
        return client.post("/schemas", Map.of("files", List.of(Map.of("name", "probe.ttl", "text", text))));
    }

    private static String runaway(Client client) throws JMSException, IOException, InterruptedException {
        client.consumer("Note", "XPATH '/Note[some $a in n, $b in n, $c in n satisfies $a + $b + $c < 0]'");
        client.publish(Client.note(each(1000, "<n>#</n>", "")));
        return client.site
                .get("/subscriptions?sort=errors&limit=1")
                .findPath("lastError")
                .toString();
    }

    private static String streams(Client client) throws IOException {
        List<Wire> streams = new ArrayList<>();
        try {
            while (streams.size() <= 2000) {
                streams.add(Wire.stream(client.site.http, "type=Made"));
            }
            return Client.TAKEN;
        } catch (CheckFailure refused) {
            return "after " + streams.size() + ", " + refused.getMessage();
        } finally {
            for (Wire stream : streams) {
                stream.close();
            }
        }
    }
}
