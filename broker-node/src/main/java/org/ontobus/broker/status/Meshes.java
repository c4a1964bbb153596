package org.ontobus.broker.status;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/** What the gateways at this node last reported. Safe for any thread. */
public final class Meshes {
    public static final int MAX_REPORT_CHARS = 256 << 10;

    private static final int FORMAT = 1;
    private static final int MOST_GATEWAYS = 64;
    private static final Duration REMEMBERED = Duration.ofMinutes(1);
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))
            .build();

    private final InstantSource clock;

    /** By mesh and name. */
    private final Map<String, Heard> heard = new TreeMap<>();

    /**
     * A peer, as its gateway knows it.
     *
     * @param address what it is known by on the air; empty while it is away
     * @param name empty until it has told it
     * @param via the address of the gateway's neighbour behind which it lies, or empty
     * @param hops 0 where they are not known
     * @param published how many of its events the gateway has taken for the grid
     * @param waiting how many durable events the gateway keeps for it
     */
    public record PeerView(
            String address, String name, String via, int hops, boolean present, long published, int waiting) {}

    /** {@code waiting} is how many events wait there for the node, and {@code ageMillis} how old the report is. */
    public record GatewayView(
            String mesh, String name, long ageMillis, int waiting, Map<String, Long> counts, List<PeerView> peers) {}

    record Report(int format, String name, int waiting, Map<String, Long> counts, List<PeerView> peers) {}

    private record Heard(String mesh, Report report, Instant time) {}

    public Meshes(InstantSource clock) {
        this.clock = clock;
    }

    /** Throws a {@link RefusedException} if it is no report, or there is no room for one more gateway. */
    public synchronized void take(String mesh, String json) {
        Report report;
        try {
            JsonNode tree = JSON.readTree(json);
            Versions.require("the report of a mesh", tree.path("format").asLong(), FORMAT);
            report = JSON.treeToValue(tree, Report.class);
        } catch (JsonProcessingException e) {
            throw new RefusedException(Code.MALFORMED, "this is no report of a mesh: " + e.getOriginalMessage());
        }

        forget();
        String key = mesh + "/" + report.name;
        if (heard.size() == MOST_GATEWAYS && !heard.containsKey(key)) {
            throw new RefusedException(Code.TOO_MANY, "a node keeps the reports of " + MOST_GATEWAYS + " gateways");
        }
        heard.put(key, new Heard(mesh, report, clock.instant()));
    }

    public synchronized List<GatewayView> gateways() {
        forget();
        return heard.values().stream()
                .map(each -> new GatewayView(
                        each.mesh,
                        each.report.name,
                        Math.max(0, age(each).toMillis()),
                        each.report.waiting,
                        each.report.counts,
                        each.report.peers))
                .toList();
    }

    private void forget() {
        heard.values().removeIf(each -> age(each).compareTo(REMEMBERED) > 0);
    }

    private Duration age(Heard each) {
        return Duration.between(each.time, clock.instant());
    }
}
