package org.ontobus.benchmarks.limits;

import static java.util.stream.Collectors.joining;
import static org.ontobus.benchmarks.limits.Client.note;
import static org.ontobus.benchmarks.limits.Probe.cheap;
import static org.ontobus.benchmarks.limits.Probe.costly;
import static org.ontobus.benchmarks.limits.Probe.each;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.ontobus.benchmarks.watching.Site;
import org.ontobus.ontology.problems.Limits;

/** Events that are too large, too deep or too much work, and those that only just fit. */
final class EventProbes {
    private static final int MOST_BYTES = Limits.DEFAULT.eventBytes();
    private static final String TOO_LARGE = "max-event-bytes";
    private static final String TOO_DEEP = "max-event-depth";
    private static final String TOO_MANY = "values.*heap";
    private static final String TURTLE = "@prefix : <urn:example:limits#> . [] a :Note ; ";
    private static final String RDF_XML =
            "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:example:limits#'><Note>%s</Note></r:RDF>";
    private static final String JSON_LD = "{\"@context\":{\"@vocab\":\"urn:example:limits#\"},\"@type\":\"Note\",%s}";

    private EventProbes() {}

    static List<Probe> all() {
        return List.of(
                cheap("A text of 17 MiB", TOO_LARGE, client -> client.publish(text(17 << 20))),
                cheap("A POST of 17 MiB", "413.*" + TOO_LARGE, client -> client.post("/events", text(17 << 20))),
                cheap("A gzip body that holds 300 MiB", "413.*" + TOO_LARGE, EventProbes::compressed),
                costly("A JMS stream of 300 MiB", TOO_LARGE, EventProbes::streamed),
                cheap("XML 129 levels deep", TOO_DEEP, client -> client.publish(note(nested(129, "<a>", "", "</a>")))),
                cheap(
                        "XML 100,000 levels deep",
                        TOO_DEEP,
                        client -> client.publish(note(nested(100_000, "<a>", "", "</a>")))),
                cheap(
                        "JSON 100,000 levels deep",
                        TOO_DEEP,
                        client -> client.publish(
                                "{\"@type\":\"Note\",\"a\":" + nested(100_000, "{\"a\":", "1", "}") + "}")),
                cheap(
                        "Turtle 100,000 levels deep",
                        TOO_DEEP,
                        client -> client.publish(TURTLE + nested(100_000, ":a [", "", "]") + ".")),
                cheap(
                        "RDF/XML 100,000 levels deep",
                        TOO_DEEP,
                        client -> client.publish(RDF_XML.formatted(nested(100_000, "<a><A>", "", "</A></a>")))),
                cheap(
                        "Entities that multiply",
                        "entit",
                        client -> client.publish("<!DOCTYPE Note [<!ENTITY e0 'x'>"
                                + IntStream.range(0, 9)
                                        .mapToObj(
                                                i -> "<!ENTITY e" + (i + 1) + " '" + ("&e" + i + ";").repeat(10) + "'>")
                                        .collect(joining())
                                + "]>" + note("<text>&e9;</text>"))),
                cheap("16 MiB of empty elements", TOO_MANY, client -> client.publishBytes(note(filled("<a/>")))),
                costly(
                        "16 MiB of different names",
                        TOO_MANY,
                        client -> client.publish(note(each(1_400_000, "<a#/>", "")))),
                costly(
                        "16 MiB of attributes",
                        "Attribute limit|" + TOO_MANY,
                        client -> client.publish(note("<a " + each(1_200_000, "a#=''", " ") + "/>"))),
                cheap(
                        "16 MiB of JSON numbers",
                        TOO_MANY,
                        client -> client.publishBytes("{\"@type\":\"Note\",\"n\":[" + filled("1,") + "1]}")),
                costly("16 MiB of JSON Lines", TOO_MANY, client -> client.publish(filled("{\"@type\":\"Note\"}\n"))),
                costly(
                        "16 MiB of a Turtle list",
                        TOO_MANY,
                        client -> client.publish(TURTLE + ":a (" + filled("1 ") + ") .")),
                costly(
                        "16 MiB of RDF/XML",
                        TOO_MANY,
                        client -> client.publish(RDF_XML.formatted(filled("<a><A/></a>")))),
                costly(
                        "16 MiB of JSON-LD nodes",
                        TOO_MANY,
                        client -> client.publish(JSON_LD.formatted("\"a\":[" + filled("{},") + "{}]"))),
                costly(
                        "Prefixes that make 10 GB of names",
                        "heap",
                        client -> client.publish("@prefix p: <urn:" + "x".repeat(1_000_000) + "> . " + TURTLE + ":a "
                                + each(10_000, "p:a#", ",") + " .")),
                costly(
                        "A namespace that makes 10 GB of names",
                        "heap|too long",
                        client -> client.publish(note(
                                "<a xmlns='urn:" + "x".repeat(100_000) + "'>" + each(100_000, "<a#/>", "") + "</a>"))),
                costly(
                        "Just within: a text of 16 MiB",
                        "delivered",
                        client -> delivered(client, text(MOST_BYTES - 100), "jsonld")),
                costly(
                        "Just within: the same, as it was sent",
                        "delivered",
                        client -> delivered(client, text(MOST_BYTES - 100), "original")),
                costly(
                        "Just within: 100,000 values",
                        "delivered",
                        client -> delivered(client, note(each(100_000, "<n>#</n>", "")), "jsonld")),
                costly(
                        "Just within: 50,000 nodes, as triples",
                        "delivered",
                        client -> delivered(client, note(each(50_000, "<a><b>#</b></a>", "")), "ntriples")),
                costly(
                        "Just within: 60,000 statements",
                        "delivered",
                        client -> delivered(client, TURTLE + ":a " + each(30_000, "[:b #]", ",") + " .", "jsonld")),
                costly(
                        "Sixteen POSTs of 15 MiB at once",
                        "^\\[202(, 503)?]$",
                        client -> atOnce(
                                () -> client.post("/events", text(15 << 20)).substring(0, 3))),
                costly(
                        "Sixteen JMS texts of 15 MiB at once",
                        "^\\[taken]$",
                        client -> atOnce(() -> {
                            try (Client other = new Client(client.site)) {
                                return other.publish(text(15 << 20));
                            }
                        })),
                costly(
                        "300 MB of names, one to an event",
                        "taken",
                        client -> series(client, 100, name -> note("<" + name + "/>"))),
                costly(
                        "300 MB of namespaces, one to an event",
                        "taken",
                        client -> series(client, 100, name -> note("<a xmlns='urn:" + name + "'/>"))),
                costly(
                        "300 MB of keys, one to an event",
                        "taken",
                        client -> series(client, 7000, name -> "{\"@type\":\"Note\",\"" + name + "\":1}")),
                costly("3,000 bad events of 90 kB", "^2\\d{3} copies dropped", EventProbes::rejected),
                cheap(
                        "A mapping's XPath that runs away",
                        "cut off.*mapping",
                        client -> client.publish(values("ByXPath", 1000))),
                cheap(
                        "A mapping's SPARQL that runs away",
                        "cut off.*mapping",
                        client -> client.publish(values("BySparql", 1000))),
                cheap(
                        "A stylesheet that never ends",
                        "cut off.*mapping",
                        client -> client.publish(values("ByXslt", 1))),
                costly(
                        "A mapping to 100,001 events",
                        "100,?000|" + TOO_MANY,
                        client -> client.publish(values("Split", 100_001))),
                cheap(
                        "A shape's SPARQL that runs away",
                        "cut off.*shape",
                        client -> client.publish(values("Queried", 1000))),
                cheap(
                        "sh:lessThan on 4,000,000 pairs",
                        "lessThan",
                        client -> client.publish("{\"@type\":\"Compared\",\"v\":[" + each(2000, "-1#", ",")
                                + "],\"w\":[" + each(2000, "#", ",") + "]}")));
    }

    private static String text(int length) {
        return note("<text>" + "x".repeat(length) + "</text>");
    }

    private static String filled(String part) {
        return part.repeat((MOST_BYTES - 200) / part.length());
    }

    private static String nested(int depth, String start, String middle, String end) {
        return start.repeat(depth) + middle + end.repeat(depth);
    }

    private static String values(String type, int count) {
        return "{\"@type\":\"" + type + "\",\"v\":[" + each(count, "#", ",") + "]}";
    }

    private static String delivered(Client client, String document, String format) throws JMSException {
        MessageConsumer consumer = client.consumer("Note", "ob_format = '" + format + "'");
        String answer = client.publish(document);
        return answer.equals(Client.TAKEN)
                ? "delivered, as %,d characters".formatted(Site.next(consumer).length())
                : answer;
    }

    /** The members of a gzip file are read as one. */
    private static String compressed(Client client) throws IOException, InterruptedException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(member)) {
            out.write(new byte[1 << 20]);
        }
        return client.ask(client.site
                .request("/events")
                .header("Content-Encoding", "gzip")
                .POST(HttpRequest.BodyPublishers.ofByteArrays(Collections.nCopies(300, member.toByteArray()))));
    }

    private static String streamed(Client client) throws JMSException {
        byte[] mebibyte = new byte[1 << 20];
        BytesMessage message = client.session.createBytesMessage();
        message.setObjectProperty(
                "JMS_AMQ_InputStream",
                new java.io.SequenceInputStream(
                        Collections.enumeration(Stream.generate(() -> new ByteArrayInputStream(mebibyte))
                                .limit(300)
                                .toList())));
        return client.send("events", message);
    }

    /** The different answers. */
    private static String atOnce(Callable<String> task) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            Set<String> answers = new TreeSet<>();
            for (Future<String> answer : threads.invokeAll(Collections.nCopies(16, task))) {
                answers.add(answer.get());
            }
            return answers.toString();
        } finally {
            threads.shutdown();
        }
    }

    /** Gives the last answer. */
    private static String series(Client client, int count, UnaryOperator<String> withName) throws JMSException {
        String answer = "";
        for (int i = 0; i < count; i++) {
            answer = client.publishBytes(withName.apply("n" + i + "x".repeat(300_000_000 / count)));
        }
        return answer;
    }

    private static String rejected(Client client) throws JMSException, IOException, InterruptedException {
        for (int i = 0; i < 3000; i++) {
            client.publishBytes("<Unknown>" + "x".repeat(90_000) + "</Unknown>");
        }
        return client.site.get("/status").findPath("rejectedDropped").asLong() + " copies dropped";
    }
}
