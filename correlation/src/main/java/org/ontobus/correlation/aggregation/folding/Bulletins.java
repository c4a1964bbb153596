package org.ontobus.correlation.aggregation.folding;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Column;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.syntax.Names;

/** Words what is told of an incident. */
public final class Bulletins {
    public static final String TYPE = Names.CORE + "Incident";

    /** What every incident has. */
    public static final List<String> PROPERTIES = List.of(
            "incidentId",
            "revision",
            "state",
            "reason",
            "count",
            "activeCount",
            "severity",
            "currentSeverity",
            "severityRank",
            "groupKey",
            "firstSeen",
            "lastSeen");

    private static final long DAY = Duration.ofDays(1).toMillis();

    private Bulletins() {}

    static Finding of(Incident incident, String state, Incident.Reason reason, Plan plan, long now) {
        Tally tally = incident.tally;
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("incidentId", id(incident, plan));
        values.put("revision", incident.revision);
        values.put("state", state);
        values.put("reason", reason.name().toLowerCase(Locale.ROOT));
        // All that it has to show may be the duplicate of an alert that is muted.
        values.put("count", Math.max(1, tally.count));
        values.put("activeCount", (long) incident.shown());
        values.put("severity", plan.scale().severity(tally.highest));
        values.put("currentSeverity", plan.scale().severity(incident.rank()));
        values.put("severityRank", tally.highest == Scale.UNRANKED ? null : tally.highest);
        values.put("groupKey", groupKey(incident, plan));
        values.put("firstSeen", Instant.ofEpochMilli(tally.first));
        values.put("lastSeen", Instant.ofEpochMilli(tally.last));
        for (int i = 0; i < plan.keys().size(); i++) {
            values.putIfAbsent(label(plan, i).name(), incident.group.keys().get(i));
        }
        for (int i = 0; i < plan.kept().size(); i++) {
            values.put(plan.kept().get(i).name(), tally.kept(i));
        }
        Map<String, Object> given = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (value != null && plan.emission().properties().contains(name)) {
                given.put(name, value);
            }
        });
        Finding.Revision revision = new Finding.Revision(
                id(incident, plan),
                incident.revision,
                state.equals("resolved") ? null : Instant.ofEpochMilli(now).plusMillis(lease(plan)));
        return new Finding(
                plan.emission().type(), given, now, Math.min(tally.first, now), now, tally.causes(), revision);
    }

    /** How long a revision is active if no other follows, as none does once its rule is removed. */
    private static long lease(Plan plan) {
        return Math.max(DAY, 3 * Math.min(plan.pacing().repeat(), 120 * DAY));
    }

    /** It follows from the rule's name, the keys and the time of the first alert, and so is the same in every run. */
    static String id(Incident incident, Plan plan) {
        Digest digest = new Digest().add(plan.rule()).add(Long.toString(incident.opened));
        for (Object key : incident.group.keys()) {
            digest.add(Integer.toString(Values.list(key).size()));
            Values.list(key).forEach(value -> digest.add(Values.text(value, Column.Kind.TEXT)));
        }
        return digest.hex(16);
    }

    /** Such as {@code site=north, service=db|web}. */
    static String groupKey(Incident incident, Plan plan) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < plan.keys().size(); i++) {
            Plan.Label label = label(plan, i);
            text.add(Values.list(incident.group.keys().get(i)).stream()
                    .map(value -> Values.text(value, label.kind()))
                    .collect(joining("|", label.name() + "=", "")));
        }
        return text.toString();
    }

    private static Plan.Label label(Plan plan, int key) {
        return plan.labels().get(plan.keys().get(key).label());
    }
}
