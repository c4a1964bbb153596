package org.ontobus.broker.http.describing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.broker.http.Request;
import org.ontobus.broker.http.Route;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.OntologyGraph;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.sparql.GraphQuery;
import org.ontobus.ontology.sparql.RdfOutput;
import org.ontobus.ontology.types.EventType;

/** The ontology as RDF, whole or through the SPARQL protocol. Safe for any thread. */
public final class OntologyRoutes {
    private static final int AT_ONCE = 2;
    private static final int MOST_WAITING = 8;
    private static final String QUERY = "application/sparql-query";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final List<String> FORMATS = List.of("turtle", "jsonld", "rdfxml", "ntriples");

    private final Supplier<Ontology> ontology;
    private final Limits limits;
    private final InstantSource clock;
    private final Semaphore admitted = new Semaphore(AT_ONCE + MOST_WAITING);
    private final Semaphore running = new Semaphore(AT_ONCE, true);
    private @Nullable OntologyGraph latest;

    public OntologyRoutes(Supplier<Ontology> ontology, Limits limits, InstantSource clock) {
        this.ontology = ontology;
        this.limits = limits;
        this.clock = clock;
    }

    public List<Route> all() {
        return List.of(
                Route.get("/ontology", "Gives the ontology as RDF, with the XSDs as OWL and SHACL.")
                        .anyUser()
                        .parameter("type", "Only this type, with its ancestors, properties and shapes.")
                        .parameter("format", "turtle, jsonld, rdfxml or ntriples, in place of an Accept header.")
                        .givesRaw(RdfOutput.GRAPHS.toArray(String[]::new))
                        .refuses(304, "It is as the If-None-Match header says.")
                        .refuses(406, "It cannot be had in a media type that is accepted.")
                        .by(request -> inTurn(() -> describe(request))),
                sparql(Route.get("/sparql", "Answers a SPARQL query on the ontology.")
                                .parameter("query", "A SELECT, ASK, CONSTRUCT or DESCRIBE."))
                        .by(request -> inTurn(() -> query(request, request.parameters("query")))),
                sparql(Route.post(
                                        "/sparql",
                                        "Answers a SPARQL query on the ontology, which is the body or a form's field 'query'.")
                                .takesRaw(QUERY, FORM)
                                .atMost((int) Math.min(ApiJson.MAX_REQUEST_BYTES, 4L * limits.filterBytes())))
                        .by(this::posted));
    }

    /** The types that a user has any right to some events of. */
    static Predicate<EventType> visibleTo(User user) {
        return type -> Stream.of(Right.values()).anyMatch(right -> user.maySome(right, type));
    }

    private static Route.Builder sparql(Route.Builder route) {
        return route.anyUser()
                .parameter(
                        "format", "Ignored, as are output and results, which some clients add to their Accept header.")
                .parameter("output", "Ignored.")
                .parameter("results", "Ignored.")
                .givesRaw(Stream.concat(RdfOutput.TABLES.stream(), RdfOutput.GRAPHS.stream())
                        .distinct()
                        .toArray(String[]::new))
                .refuses(400, "The query is wrong, would change or fetch something, or is too much work.")
                .refuses(406, "The result cannot be had in a media type that is accepted.");
    }

    /** These keep a processor busy, so few run at once, and few threads wait for them. */
    private Answer inTurn(Supplier<Answer> work) {
        if (!admitted.tryAcquire()) {
            return Answer.problem(503, "Too many queries are under way.").with("Retry-After", "1");
        }
        running.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            running.release();
            admitted.release();
        }
    }

    private synchronized OntologyGraph graph() {
        Ontology now = ontology.get();
        if (latest == null || !latest.ontology().equals(now)) {
            latest = new OntologyGraph(now);
        }
        return latest;
    }

    private Answer describe(Request request) {
        String format = request.parameter("format");
        if (!format.isEmpty() && !FORMATS.contains(format)) {
            throw new RefusedException(Problem.of(Code.UNSUPPORTED, "there is no such format")
                    .withFound(format)
                    .withAllowed(String.join(", ", FORMATS)));
        }
        Optional<String> mediaType = Negotiation.choose(
                format.isEmpty()
                        ? request.header("Accept")
                        : Format.named(format).mediaType(),
                RdfOutput.GRAPHS);
        if (mediaType.isEmpty()) {
            return Negotiation.refusal(RdfOutput.GRAPHS);
        }
        OntologyGraph whole = graph();
        Predicate<EventType> shown = shown(request, whole.ontology());
        Digest digest = new Digest().add(whole.ontology().version()).add(mediaType.get());
        whole.ontology().types().stream().filter(shown).forEach(type -> digest.add(type.iri()));
        // It is weak, since blank nodes get other labels each time.
        String tag = "\"" + digest.hex(16) + "\"";
        Answer answer = request.header("If-None-Match").contains(tag)
                ? Answer.empty(304)
                : bytes(mediaType.get(), RdfOutput.graph(whole.of(shown), mediaType.get()));
        return answer.with("ETag", "W/" + tag).with("Vary", "Accept").with("Cache-Control", "private, no-cache");
    }

    private static Predicate<EventType> shown(Request request, Ontology ontology) {
        Predicate<EventType> visible = visibleTo(request.user());
        if (request.parameter("type").isEmpty()) {
            return visible;
        }
        EventType wanted = ontology.type(request.parameter("type"));
        if (!visible.test(wanted)) {
            throw request.user().refusal(Right.SUBSCRIBE, wanted.name());
        }
        return wanted::isA;
    }

    private Answer posted(Request request) {
        String body = new String(request.body(), UTF_8);
        Map<String, List<String>> fields;
        try {
            fields = switch (request.head().mediaType()) {
                case QUERY -> Map.of("query", List.of(body));
                case FORM -> new QueryStringDecoder(body, UTF_8, false, 100, true).parameters();
                case "application/sparql-update" -> Map.of("update", List.of());
                default -> Map.of();
            };
        } catch (IllegalArgumentException e) {
            return Answer.problem(400, "The form has a % that two hexadecimal digits do not follow.");
        }
        if (fields.containsKey("update")) {
            return Answer.problem(400, "SPARQL is read-only here. The ontology is changed at /schemas.");
        } else if (fields.containsKey("default-graph-uri") || fields.containsKey("named-graph-uri")) {
            return Answer.problem(400, "The ontology is the only graph, and nothing is fetched.");
        } else if (!List.of(QUERY, FORM).contains(request.head().mediaType())) {
            return Answer.problem(415, "The body must be " + QUERY + " or " + FORM + ".");
        }
        return inTurn(() -> query(request, fields.getOrDefault("query", List.of())));
    }

    private Answer query(Request request, List<String> texts) {
        if (texts.size() != 1) {
            return Answer.problem(400, "Give one query.");
        }
        try {
            Graph graph = graph().of(visibleTo(request.user()));
            GraphQuery query =
                    new GraphQuery(texts.get(0), graph.getPrefixMapping().getNsPrefixMap(), limits);
            List<String> offered = query.givesGraph() ? RdfOutput.GRAPHS : RdfOutput.TABLES;
            return Negotiation.choose(request.header("Accept"), offered)
                    .map(mediaType -> bytes(mediaType, query.answer(graph, clock.instant(), mediaType))
                            .with("Vary", "Accept"))
                    .orElseGet(() -> Negotiation.refusal(offered));
        } catch (RefusedException e) {
            return Answer.problem(400, e);
        }
    }

    private static Answer bytes(String mediaType, byte[] body) {
        return Answer.bytes(mediaType + (mediaType.startsWith("text/") ? "; charset=utf-8" : ""), body);
    }
}
