package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Agency.SECRET;
import static org.ontobus.broker.Agency.event;
import static org.ontobus.broker.Agency.lasting;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ontobus.broker.evolution.Catalog;

/** Who gets through each route, and that no answer holds what its user may not have. */
class RouteRightsTest {
    private static final List<String> USERS = List.of("root", "gauge", "desk", "warden", "radio", "idle");

    /** The route, a request, and who is not turned away; {@code *} is any user, and {@code open} needs no login. */
    private static final String TABLE = """
            GET  /health                  |                              | open
            GET  /health/ready            |                              | open
            GET  /health/live             |                              | open
            GET  /                        |                              | open
            GET  /console                 |                              | open
            GET  /console/{file*}         |                              | open
            GET  /openapi.json            |                              | open
            POST /session                 | {'name':'desk','password':'pässword:of-desk'} | open
            POST /session/end             | {}                           | open
            GET  /session                 |                              | *
            GET  /asyncapi.json           |                              | *
            GET  /ontology                |                              | *
            GET  /sparql                  | query=ASK%7B%7D              | *
            POST /sparql                  | {}                           | *
            GET  /types                   |                              | *
            POST /explain                 | {'type':'Hazard'}            | root gauge desk warden
            POST /explain                 | {'type':'Plot'}              | root
            POST /normalize               | {'@type':'Flood'}            | root gauge desk warden
            GET  /types/properties        | type=Flood                   | root desk warden
            GET  /types/example           | type=Plot                    | root
            POST /events                  | {'@type':'Flood'}            | root gauge
            POST /events                  | {'@type':'Plot'}             | root
            GET  /events                  | type=Payroll&selector=%3D    | root
            GET  /status                  |                              | root desk warden
            GET  /subscriptions           |                              | root desk warden
            POST /subscriptions/purge     | {'name':'none'}              | root warden
            POST /subscriptions/remove    | {'name':'none'}              | root warden
            POST /subscriptions/limit     | {'name':'none'}              | root warden
            GET  /metrics                 |                              | *
            GET  /advertisements          |                              | root
            GET  /rejected                |                              | root desk warden
            POST /rejected/resend         | {'dryRun':true}              | root warden
            GET  /active                  | format=turtle                | root desk warden
            GET  /active                  | type=Plot                    | root
            POST /active/cancel           | {'id':'urn:e:none'}          | root
            GET  /schemas                 |                              | root
            POST /schemas                 | {}                           | root
            POST /schemas/diff            | {}                           | root
            POST /schemas/rollback        | {'to':99}                    | root
            POST /schemas/export          | {'type':'Flood'}             | root gauge desk warden radio
            POST /schemas/export          | {'type':'Plot'}              | root
            GET  /rules                   |                              | root desk warden
            POST /rules                   | {}                           | root warden
            GET  /rules/file              | name=none                    | root
            POST /rules/remove            | {'names':['none']}           | root
            POST /rules/resume            | {'names':['none']}           | root
            GET  /incidents               |                              | root desk warden
            GET  /incidents/events        | rule=none&id=1               | root
            GET  /silences                |                              | root desk warden
            POST /silences                | {}                           | root warden
            POST /silences/remove         | {}                           | root warden
            GET  /queries                 |                              | root desk warden
            POST /queries                 | {'name':'f','text':'SELECT level FROM Flood','replace':true} | root warden
            GET  /queries/results         | name=plots                   | root
            GET  /queries/explain         | name=plots                   | root
            POST /queries/remove          | {'name':'none'}              | root
            POST /queries/hand-off        | {'to':'none'}                | root
            GET  /tables                  |                              | root warden
            POST /tables                  | {}                           | root
            POST /tables/remove           | {'name':'none'}              | root
            GET  /webhooks                |                              | root desk warden
            POST /webhooks                | {}                           | root desk warden
            GET  /webhooks/dead           | name=none                    | root desk warden
            POST /webhooks/remove         | {'name':'none'}              | root desk warden
            POST /webhooks/pause          | {'name':'none'}              | root desk warden
            POST /webhooks/resume         | {'name':'none'}              | root desk warden
            POST /webhooks/retry          | {'name':'none'}              | root desk warden
            POST /webhooks/discard        | {'name':'none'}              | root desk warden
            GET  /grid/log                |                              | root
            GET  /grid/types              |                              | root
            GET  /grid/map                |                              | root
            POST /grid/retire             | {'name':'none'}              | root
            POST /grid/registrar          | {'name':'none'}              | root
            """;

    @TempDir
    static Path folder;

    private static Agency agency;

    /** Leaves the secret wherever a route might find it. */
    @BeforeAll
    static void start() throws Exception {
        agency = new Agency(folder, node -> node);
        agency.node.queries().add("plots", "SELECT text FROM Plot WHERE text <> 'un" + SECRET + "' STORE last 5");
        agency.subscribe("root", "events.Plot", "XPATH '/*[text = \"un" + SECRET + "\" or xs:integer(text) > 0]'");
        agency.publish("root", "events", event("Plot", SECRET, lasting()), event("Flood", "rising", lasting()));
        assertThatThrownBy(() -> agency.publish("root", "events.Plot", event("Plot", SECRET, "ex:level \"x\"")));
        for (String path : List.of("/status", "/active", "/rejected", "/queries", "/queries/results?name=plots")) {
            TestGrid.eventually(
                    () -> assertThat(agency.web("root").get(path).body()).contains(SECRET));
        }
    }

    @AfterAll
    static void stop() throws Exception {
        agency.close();
    }

    static Stream<Arguments> rows() {
        return TABLE.lines()
                .map(line -> line.split("\\s*\\|\\s*", -1))
                .map(cells -> Arguments.of(cells[0].replaceAll(" +", " "), cells[1], List.of(cells[2].split(" ", -1))));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("rows")
    void eachUserIsLetInOrTurnedAway(String route, String request, List<String> allowed) throws Exception {
        boolean open = allowed.contains("open");
        HttpResponse<String> anonymous = ask(new Web(agency.node), route, request);
        assertThat(anonymous.statusCode() == 401).as("a login is asked for").isEqualTo(!open);
        assertThat(anonymous.body()).doesNotContain(SECRET, "Plot");

        for (String user : USERS) {
            HttpResponse<String> answer = ask(agency.web(user), route, request);
            assertThat(answer.statusCode()).as("%s: %s", user, answer.body()).isNotIn(401, 405, 500);
            assertThat(answer.statusCode() != 403)
                    .as("%s is let in: %s", user, answer.body())
                    .isEqualTo(open || allowed.contains("*") || allowed.contains(user));
            if (!user.equals("root")) {
                assertThat(answer.body()).as(user).doesNotContain(SECRET, "\"plots\"", "pbkdf2");
            }
        }
    }

    @Test
    void theTableHasEveryRoute() throws Exception {
        Set<String> offered = new TreeSet<>();
        Web.json(new Web(agency.node).get("/openapi.json"))
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .fieldNames()
                        .forEachRemaining(
                                method -> offered.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey())));

        assertThat(rows().map(row -> row.get()[0].toString().replace("*}", "}")))
                .containsAll(offered);
    }

    @Test
    void aStreamOfASupertypeHasOnlyWhatMayBeRead() throws Exception {
        try (Web.Listener stream = agency.web("desk").listen("type=Item")) {
            agency.publish("root", "events", event("Plot", SECRET), event("Payroll", SECRET), event("Flood", "seen"));
            assertThat(stream.next().json().get("text").asText()).isEqualTo("seen");
        }
        assertThat(agency.web("desk").get("/types").body()).contains("Flood").doesNotContain("Plot", "Payroll");
    }

    @Test
    void aTypeBelongsToWhoeverLoggedInToAddIt() throws Exception {
        String push =
                "{'owner':'someone','files':[{'name':'new.ttl','text':'<urn:ex#Fresh> a <http://www.w3.org/2002/07/owl#Class> .'}]}";
        assertThat(agency.web("root").call("/schemas", push).statusCode()).isEqualTo(200);

        assertThat(agency.node.schemas().catalog().types())
                .filteredOn(type -> type.name().equals("Fresh"))
                .map(Catalog.Type::owner)
                .containsExactly("root");
    }

    private static HttpResponse<String> ask(Web web, String route, String request) throws Exception {
        String path = route.substring(route.indexOf('/')).replace("{file*}", "");
        return route.startsWith("GET")
                ? web.get(path + (request.isEmpty() ? "" : "?" + request))
                : web.call(path, request);
    }
}
