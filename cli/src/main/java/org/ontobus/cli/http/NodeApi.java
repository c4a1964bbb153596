package org.ontobus.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.deploying.RuleChange;
import org.ontobus.broker.evolution.Catalog;
import org.ontobus.broker.evolution.Export;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.evolution.Rollback;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.broker.http.GridRoutes;
import org.ontobus.broker.http.IncidentRoutes;
import org.ontobus.broker.http.QueryRoutes;
import org.ontobus.broker.http.RuleRoutes;
import org.ontobus.broker.http.SubscriptionRoutes;
import org.ontobus.broker.http.WebhookRoutes;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.broker.registering.Membership;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.webhooks.Webhooks;
import org.ontobus.cli.jms.Login;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** One node's HTTP API. Every failure is a {@link RefusedException} with the reason. */
public final class NodeApi {
    public static final String DEFAULT_URL = "http://127.0.0.1:8161";

    private static final Duration CONNECTING = Duration.ofSeconds(10);
    private static final Duration ANSWERING = Duration.ofMinutes(10);

    private final URI url;
    private final HttpClient client;
    private Login login = Login.NONE;

    public NodeApi(URI url) {
        this(url, null);
    }

    /** With no {@code trust}, an {@code https} node is checked by the JVM's. */
    public NodeApi(URI url, @Nullable SSLContext trust) {
        this.url = url;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECTING);
        client = (trust == null ? builder : builder.sslContext(trust)).build();
    }

    /** Logs in with every request from now on. */
    public NodeApi as(Login value) {
        login = value;
        return this;
    }

    public Catalog catalog() {
        return call(HttpRequest.newBuilder(url.resolve("/schemas")), Catalog.class);
    }

    public Status status(Listing listing) {
        String query = "name=" + URLEncoder.encode(listing.name(), UTF_8) + "&sort="
                + listing.order().name() + "&limit=" + listing.limit();
        return call(HttpRequest.newBuilder(url.resolve("/status?" + query)), Status.class);
    }

    public Explanation explain(Question question) {
        return post("/explain", question, Explanation.class);
    }

    public Review review(Push push) {
        return post("/schemas/diff", push, Review.class);
    }

    /** A push that is refused for what it would do gives a review too. */
    public Review push(Push push) {
        return post("/schemas", push, Review.class);
    }

    public String jsonSchema(String type) {
        return post("/schemas/export", new Export(type), Export.Result.class).jsonSchema();
    }

    public Review rollback(Rollback rollback) {
        return post("/schemas/rollback", rollback, Review.class);
    }

    public Upkeep.Report purge(Upkeep.Named subscription) {
        return post("/subscriptions/purge", subscription, Upkeep.Report.class);
    }

    public Upkeep.Report remove(Upkeep.Named subscription) {
        return post("/subscriptions/remove", subscription, Upkeep.Report.class);
    }

    public Upkeep.Report limit(Upkeep.Named subscription, Limit limit) {
        return post(
                "/subscriptions/limit",
                new SubscriptionRoutes.Limited(
                        subscription.name(),
                        subscription.node(),
                        limit.events(),
                        limit.bytes(),
                        limit.whenFull().toString()),
                Upkeep.Report.class);
    }

    public ActiveEvents.Found active(ActiveEvents.Query query) {
        String parameters = "type=" + URLEncoder.encode(query.type(), UTF_8) + "&channel="
                + URLEncoder.encode(query.channel(), UTF_8) + "&selector=" + URLEncoder.encode(query.selector(), UTF_8)
                + "&format=" + URLEncoder.encode(query.format(), UTF_8) + "&limit=" + query.limit();
        return call(HttpRequest.newBuilder(url.resolve("/active?" + parameters)), ActiveEvents.Found.class);
    }

    public ActiveEvents.Cancelled cancel(ActiveEvents.Cancel order) {
        return post("/active/cancel", order, ActiveEvents.Cancelled.class);
    }

    public Resend.Outcome resend(Resend resend) {
        return post("/rejected/resend", resend, Resend.Outcome.class);
    }

    public RulesStatus rules() {
        return call(HttpRequest.newBuilder(url.resolve("/rules")), RulesStatus.class);
    }

    public RuleFile ruleFile(String name) {
        return call(
                HttpRequest.newBuilder(url.resolve("/rules/file?name=" + URLEncoder.encode(name, UTF_8))),
                RuleFile.class);
    }

    public RuleChange addRules(AddRules request) {
        return post("/rules", request, RuleChange.class);
    }

    public RuleChange removeRules(List<String> names) {
        return post("/rules/remove", new RuleRoutes.Named(names), RuleChange.class);
    }

    public RuleChange resumeRules(List<String> names) {
        return post("/rules/resume", new RuleRoutes.Named(names), RuleChange.class);
    }

    public IncidentRoutes.Incidents incidents(String rule, int limit) {
        return call(
                HttpRequest.newBuilder(
                        url.resolve("/incidents?rule=" + URLEncoder.encode(rule, UTF_8) + "&limit=" + limit)),
                IncidentRoutes.Incidents.class);
    }

    public IncidentRoutes.Silences silences(String rule) {
        return call(
                HttpRequest.newBuilder(url.resolve("/silences?rule=" + URLEncoder.encode(rule, UTF_8))),
                IncidentRoutes.Silences.class);
    }

    public IncidentRoutes.Silences addSilence(IncidentRoutes.Add request) {
        return post("/silences", request, IncidentRoutes.Silences.class);
    }

    public IncidentRoutes.Silences removeSilence(IncidentRoutes.Remove request) {
        return post("/silences/remove", request, IncidentRoutes.Silences.class);
    }

    public Reports.QueryStatus addQuery(ContinuousQueries.Add query) {
        return post("/queries", query, Reports.QueryStatus.class);
    }

    public ContinuousQueries.Listing queries() {
        return call(HttpRequest.newBuilder(url.resolve("/queries")), ContinuousQueries.Listing.class);
    }

    public List<JsonNode> results(String query) {
        return call(
                        HttpRequest.newBuilder(url.resolve("/queries/results?name=" + URLEncoder.encode(query, UTF_8))),
                        QueryRoutes.Rows.class)
                .rows();
    }

    public Reports.Explanation explainQuery(String name) {
        return call(
                HttpRequest.newBuilder(url.resolve("/queries/explain?name=" + URLEncoder.encode(name, UTF_8))),
                Reports.Explanation.class);
    }

    public void removeQuery(String name) {
        post("/queries/remove", new QueryRoutes.Named(name), QueryRoutes.Named.class);
    }

    public ContinuousQueries.Listing handOff(String to) {
        return post("/queries/hand-off", new QueryRoutes.HandOff(to), ContinuousQueries.Listing.class);
    }

    public ContinuousQueries.Tables tables() {
        return call(HttpRequest.newBuilder(url.resolve("/tables")), ContinuousQueries.Tables.class);
    }

    public ContinuousQueries.Tables putTable(QueryRoutes.Load table) {
        return post("/tables", table, ContinuousQueries.Tables.class);
    }

    public ContinuousQueries.Tables removeTable(String name) {
        return post("/tables/remove", new QueryRoutes.Named(name), ContinuousQueries.Tables.class);
    }

    public Webhooks.Added addWebhook(Webhooks.Add webhook) {
        return post("/webhooks", webhook, Webhooks.Added.class);
    }

    public Webhooks.Listing webhooks() {
        return call(HttpRequest.newBuilder(url.resolve("/webhooks")), Webhooks.Listing.class);
    }

    public Webhooks.DeadLetters deadLetters(String webhook, int limit) {
        return call(
                HttpRequest.newBuilder(
                        url.resolve("/webhooks/dead?name=" + URLEncoder.encode(webhook, UTF_8) + "&limit=" + limit)),
                Webhooks.DeadLetters.class);
    }

    /** {@code verb} is the last segment of the route. */
    public <T> T changeWebhook(String verb, String name, Class<T> answer) {
        return post("/webhooks/" + verb, new WebhookRoutes.Named(name), answer);
    }

    public GridRoutes.Log log() {
        return call(HttpRequest.newBuilder(url.resolve("/grid/log")), GridRoutes.Log.class);
    }

    /** Of all types, if none is named. */
    public GridRoutes.Meetings rendezvous(String type) {
        return call(
                HttpRequest.newBuilder(url.resolve("/grid/types?type=" + URLEncoder.encode(type, UTF_8))),
                GridRoutes.Meetings.class);
    }

    public Membership.Done retire(String name) {
        return post("/grid/retire", new GridRoutes.Retire(name), Membership.Done.class);
    }

    public Membership.Done moveRegistrar(String name, boolean force) {
        return post("/grid/registrar", new GridRoutes.Appoint(name, force), Membership.Done.class);
    }

    private <T> T post(String path, Object body, Class<T> answer) {
        byte[] json;
        try {
            json = ApiJson.MAPPER.writeValueAsBytes(body);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a request cannot be written as JSON", e);
        }
        if (json.length > ApiJson.MAX_REQUEST_BYTES) {
            throw new RefusedException(
                    Code.TOO_LARGE,
                    "a node takes at most " + (ApiJson.MAX_REQUEST_BYTES >> 20) + " MiB at once; send fewer files");
        }
        return call(
                HttpRequest.newBuilder(url.resolve(path))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(json)),
                answer);
    }

    private <T> T call(HttpRequest.Builder request, Class<T> answer) {
        if (!login.isNone()) {
            byte[] pair = (login.name() + ":" + login.password()).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
        }
        try {
            HttpResponse<byte[]> response =
                    client.send(request.timeout(ANSWERING).build(), HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() == 401) {
                throw login.refusal(url.toString());
            }
            JsonNode body = ApiJson.MAPPER.readTree(response.body());
            JsonNode value = response.statusCode() / 100 == 2 ? body : body.path("review");
            // Whatever else answers with JSON has none of the answer's keys.
            if (Stream.of(answer.getRecordComponents())
                    .map(RecordComponent::getName)
                    .anyMatch(value::has)) {
                return ApiJson.MAPPER.treeToValue(value, answer);
            } else if (body.has("problems")) {
                throw new RefusedException(List.of(ApiJson.MAPPER.treeToValue(body.get("problems"), Problem[].class)));
            }
            throw body.has("detail")
                    ? unavailable(url + " answers " + response.statusCode() + ": "
                            + body.get("detail").asText())
                    : noNode();
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw unavailable("no node answers at " + url + "; start one with 'ontobus serve', or give its --node");
        } catch (SSLException e) {
            throw unavailable("TLS with " + url + " failed (" + e.getMessage()
                    + "); give the node's certificate with --tls-truststore, or use http:// if it has none");
        } catch (JsonProcessingException e) {
            throw noNode();
        } catch (IOException e) {
            throw unavailable(
                    "no answer came from " + url + " (" + e.getMessage()
                            + "); a node with TLS needs https://. If that is a node's HTTP port, 'ontobus schema list' shows whether anything changed");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("stopped while waiting for " + url);
        }
    }

    private RefusedException noNode() {
        return unavailable("what answers at " + url + " is no Ontobus node");
    }

    private static RefusedException unavailable(String reason) {
        return new RefusedException(Code.UNAVAILABLE, reason);
    }
}
