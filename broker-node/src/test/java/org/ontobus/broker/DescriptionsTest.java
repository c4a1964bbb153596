package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.resultset.ResultsWriter;
import org.apache.jena.vocabulary.OWL2;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.correlation.Rules;
import org.ontobus.ontology.Schemas;

/** What a node with the flood sample tells of itself. */
class DescriptionsTest {
    private static final Path FLOOD = Path.of("../samples/flood");
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    /** Requests that succeed, in this order. Any other route is asked with no parameters or an empty object. */
    private static final String REQUESTS = """
            POST /schemas/diff {"files":[{"name":"a.ttl","text":"<urn:ex#A> a <http://www.w3.org/2002/07/owl#Class> ."}]}
            POST /schemas {"files":[{"name":"a.ttl","text":"<urn:ex#A> a <http://www.w3.org/2002/07/owl#Class> ."}]}
            POST /schemas/rollback {"to":1,"force":true}
            POST /schemas/export {"type":"Hazard"}
            POST /webhooks {"name":"w","url":"URL","channel":"none"}
            POST /webhooks/pause {"name":"w"}
            POST /webhooks/resume {"name":"w"}
            POST /webhooks/retry {"name":"w"}
            POST /webhooks/discard {"name":"w"}
            GET /webhooks/dead?name=w
            POST /subscriptions/limit {"name":"w","events":10}
            POST /subscriptions/purge {"name":"w"}
            POST /tables {"name":"t","file":"t.csv","content":"YSxiCjEsMgo="}
            POST /queries {"name":"q","text":"SELECT river FROM Hazard STORE last 5"}
            POST /events ALERT
            POST /explain {"type":"Hazard","selector":"severity = 'Severe'","documents":["ALERT64"]}
            POST /silences {"where":"TRUE","duration":"1h"}
            GET /queries/results?name=q
            GET /queries/explain?name=q
            GET /rules/file?name=flood
            GET /sparql?query=ASK%7B%7D
            POST /rejected/resend {}
            POST /session {}
            EACH
            POST /silences/remove {"id":"s1"}
            POST /queries/remove {"name":"q"}
            POST /tables/remove {"name":"t"}
            POST /rules/remove {"names":["flood"]}
            POST /webhooks/remove {"name":"w"}""";

    @TempDir
    static Path data;

    private static Receiver receiver;
    private static Node node;
    private final Web web = new Web(node);

    @BeforeAll
    static void start() throws Exception {
        receiver = new Receiver();
        node = Node.builder(data)
                .port(0)
                .httpPort(0)
                .schemas(Schemas.read(List.of(FLOOD.resolve("schemas"))))
                .rules(Rules.read(List.of(FLOOD.resolve("rules"))))
                .allowWebhooksTo("127.0.0.1:" + receiver.port())
                .start();
    }

    @AfterAll
    static void stop() {
        node.close();
        receiver.close();
    }

    @Test
    void everyRouteIsDescribedAndAnswersAsDescribed() throws Exception {
        JsonNode api = Web.json(web.get("/openapi.json"));
        List<String> paths =
                api.get("paths").properties().stream().map(Map.Entry::getKey).toList();
        assertThat(Web.json(web.get("/nothing")).get("detail").asText().replace("*}", "}"))
                .endsWith("The routes are " + String.join(", ", paths) + ".");
        assertThat(api.findValuesAsText("operationId")).doesNotHaveDuplicates();
        assertReferencesResolve(api);
        // The description leaves room for later keys, but must know all of today's.
        api.at("/components/schemas").forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
        web.watcher = answer -> assertDescribed(api, answer);

        web.post("/events", "text/xml", Files.readString(FLOOD.resolve("refused/reading-in-centimetres.xml")));
        byte[] alert = Files.readAllBytes(FLOOD.resolve("events/1-alert.xml"));
        for (String line : REQUESTS.lines().toList()) {
            String[] words = line.replace("URL", receiver.url())
                    .replace("ALERT64", Base64.getEncoder().encodeToString(alert))
                    .split(" ", 3);
            if (words.length == 1) {
                askEach(api);
                continue;
            }
            boolean json = words.length == 3 && !words[2].equals("ALERT");
            if (json) {
                assertValid(
                        api,
                        api.get("paths").get(words[1]).at("/post/requestBody/content/application~1json/schema"),
                        words[2],
                        line);
            }
            HttpResponse<String> answer = json
                    ? web.post(words[1], "application/json", words[2])
                    : words.length == 2 ? web.get(words[1]) : web.post(words[1], "text/xml", alert);
            assertThat(answer.statusCode()).as(line + ": " + answer.body()).isBetween(200, 202);
        }
    }

    private void askEach(JsonNode api) throws Exception {
        for (Map.Entry<String, JsonNode> item : api.get("paths").properties()) {
            String path = item.getKey().replaceAll("\\{\\w+}", "");
            if (item.getValue().has("get")) {
                // A stream that is let in would never end.
                web.get(path.equals("/events") ? "/events?type=Nothing" : path);
            }
            if (item.getValue().has("post")) {
                web.post(path, "application/json", "{}");
                web.post(path, "application/json", "{");
                web.post(path, "image/png", "{}");
                assertThat(web.post(path, "application/json", "{}", "Origin", "http://pages.example")
                                .statusCode())
                        .isEqualTo(403);
            }
        }
    }

    private static void assertDescribed(JsonNode api, HttpResponse<String> answer) {
        String asked = answer.uri().getPath();
        String what = answer.request().method() + " " + asked + " " + answer.statusCode();
        JsonNode response = api.get("paths").properties().stream()
                .filter(item -> item.getKey().replaceAll("\\{\\w+}", "").equals(asked))
                .findFirst()
                .orElseThrow()
                .getValue()
                .path(answer.request().method().toLowerCase(Locale.ROOT))
                .path("responses")
                .path(Integer.toString(answer.statusCode()));
        assertThat(response.isObject()).as(what).isTrue();
        if (!answer.body().isEmpty()) {
            JsonNode content = response.path("content")
                    .path(answer.headers()
                            .firstValue("Content-Type")
                            .orElseThrow()
                            .split(";", 2)[0]);
            assertThat(content.isObject()).as("the media type of " + what).isTrue();
            if (content.has("schema")) {
                assertValid(api, content.get("schema"), answer.body(), what);
            }
        }
    }

    private static void assertValid(JsonNode document, JsonNode schema, String json, String what) {
        ObjectNode whole = ((ObjectNode) schema.deepCopy()).set("components", document.get("components"));
        assertThat(SCHEMAS.getSchema(whole.toString(), InputFormat.JSON).validate(json, InputFormat.JSON))
                .as(what)
                .isEmpty();
    }

    private static void assertReferencesResolve(JsonNode document) {
        assertThat(document.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference ->
                        document.at(URI.create(reference).getFragment()).isObject());
    }

    @Test
    void asyncApiDescribesWhatSubscribersGet() throws Exception {
        JsonNode api = Web.json(web.get("/asyncapi.json"));
        assertReferencesResolve(api);
        assertThat(api.at("/channels/Hazard/address").asText()).isEqualTo("events.Hazard");

        try (Web.Listener listener = web.listen("type=Hazard&channel=described&envelope=true")) {
            web.post(
                    "/events?channel=described", "text/xml", Files.readAllBytes(FLOOD.resolve("events/2-closure.xml")));
            JsonNode event = listener.next().json();
            assertValid(
                    api,
                    api.at("/components/messages/Hazard/payload"),
                    event.get("body").asText(),
                    "the event");
            assertValid(
                    api,
                    api.at("/components/messages/Hazard/headers"),
                    event.get("properties").toString(),
                    "its properties");
        }
    }

    @Test
    void theOntologyIsOneGraphInEverySyntax() throws Exception {
        HttpResponse<String> usual = web.get("/ontology");
        Graph graph = RDFParser.fromString(usual.body(), Lang.TURTLE).toGraph();
        assertThat(node.ontology().types())
                .allMatch(
                        type -> graph.contains(NodeFactory.createURI(type.iri()), RDF.Nodes.type, OWL2.Class.asNode()));
        for (Lang syntax : List.of(Lang.JSONLD, Lang.RDFXML, Lang.NTRIPLES)) {
            HttpResponse<String> answer =
                    web.get("/ontology", "Accept", "text/turtle;q=0.5, */*;q=0.1, " + syntax.getHeaderString());
            assertThat(answer.headers().firstValue("Content-Type")).hasValue(syntax.getHeaderString());
            assertThat(RDFParser.fromString(answer.body(), syntax).toGraph().isIsomorphicWith(graph))
                    .as(syntax.getName())
                    .isTrue();
        }
        assertThat(web.get("/ontology", "Accept", "image/png").statusCode()).isEqualTo(406);
        assertThat(web.get(
                                "/ontology",
                                "If-None-Match",
                                usual.headers().firstValue("ETag").orElseThrow())
                        .statusCode())
                .isEqualTo(304);
        assertThat(web.get("/ontology?type=Hazard").body()).contains("severity").doesNotContain("FloodIncident");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ?type { ?type rdfs:subClassOf+ ob:BaseEvent } ORDER BY ?type",
                "SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p HAVING (COUNT(*) > 3) ORDER BY DESC(?n) ?p LIMIT 7 OFFSET 1",
                "SELECT DISTINCT ?this ?range { ?this a owl:DatatypeProperty OPTIONAL { ?this rdfs:range ?range } FILTER NOT EXISTS { ?this rdfs:label 'x' } FILTER REGEX(STR(?this), 'e$') } ORDER BY ?this ?range",
                "SELECT * { ?c a owl:Class { SELECT ?c { ?p rdfs:domain ?c } } } ORDER BY ?c"
            })
    void sparqlAnswersAsJenaDoesOnTheOntology(String query) throws Exception {
        Graph graph =
                RDFParser.fromString(web.get("/ontology").body(), Lang.TURTLE).toGraph();
        Query parsed = new Query();
        parsed.getPrefixMapping().setNsPrefixes(graph.getPrefixMapping());
        QueryFactory.parse(parsed, query, null, org.apache.jena.query.Syntax.syntaxSPARQL_11);
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        ResultsWriter.create()
                .lang(ResultSetLang.RS_CSV)
                .build()
                .write(expected, QueryExec.graph(graph).query(parsed).select());

        assertThat(web.post(
                                "/sparql",
                                "application/x-www-form-urlencoded",
                                "query=" + Web.escaped(query),
                                "Accept",
                                "text/csv")
                        .body())
                .isEqualTo(expected.toString(UTF_8))
                .matches(table -> table.lines().count() > 2);
    }

    @Test
    void sparqlHasTheOtherFormsToo() throws Exception {
        assertThat(Web.json(sparql("ASK { ob:BaseEvent a owl:Class }"))
                        .get("boolean")
                        .asBoolean())
                .isTrue();
        assertThat(sparql("CONSTRUCT { ?c <urn:ex:is> 'a class' } { ?c a owl:Class }")
                        .body())
                .contains("Hazard", "urn:ex:is");
        assertThat(sparql("DESCRIBE ob:BaseEvent").body()).contains("owl:Class").doesNotContain("Hazard");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * { SERVICE <URL> { ?s ?p ?o } }                          | not-fetched
            SELECT * FROM <URL> { ?s ?p ?o }                                 | not-fetched
            LOAD <URL>                                                       | bad-query
            INSERT DATA { <urn:a> <urn:b> <urn:c> }                          | bad-query
            SELECT (<urn:ex:unknown>(1) AS ?x) {}                            | no such function
            SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }       | cut off
            SELECT * { ?a ?b ?c . ?d ?e ?f }                                 | cut off
            """)
    void sparqlChangesNothingFetchesNothingAndIsBounded(String query, String reason) throws Exception {
        HttpResponse<String> answer = sparql(query.replace("URL", receiver.url()));

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains(reason);
        assertThat(receiver.calls).isEmpty();
    }

    private HttpResponse<String> sparql(String query) throws Exception {
        return web.post("/sparql", "application/sparql-query", query);
    }
}
