package org.ontobus.correlation.aggregation.folding;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.correlation.rules.Column;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** Answers an operator's {@link Requests}. */
final class Desk {
    private static final int MAX_TEXT_CHARS = 4096;

    private final Board board;
    private final Plan plan;

    Desk(Board board) {
        this.board = board;
        plan = board.plan;
    }

    String command(String json, long now) {
        Requests.Request request = Requests.read(json, Requests.Request.class);
        if (request instanceof Requests.AddSilence add) {
            return Requests.write(add(add, now));
        } else if (request instanceof Requests.RemoveSilence remove) {
            return Requests.write(remove(String.valueOf(remove.id())));
        }
        return inquire(json, now);
    }

    String inquire(String json, long now) {
        Requests.Request request = Requests.read(json, Requests.Request.class);
        if (request instanceof Requests.ListIncidents list) {
            return Requests.write(incidents(list.limit()));
        } else if (request instanceof Requests.ListCauses list) {
            return Requests.write(new Requests.CauseList(board.open.values().stream()
                    .filter(incident -> !incident.group.unseen()
                            && Bulletins.id(incident, plan).equals(list.incidentId()))
                    .findFirst()
                    .map(incident -> Tally.causesOf(tallies(incident)))
                    .orElse(List.of())));
        } else if (request instanceof Requests.ListSilences) {
            return Requests.write(new Requests.SilenceList(board.silences.list().stream()
                    .filter(silence -> silence.until() > now)
                    .map(silence -> view(silence, state(silence, now)))
                    .toList()));
        }
        throw new RefusedException(Code.UNSUPPORTED, "an inquiry cannot change a silence");
    }

    private Requests.SilenceView add(Requests.AddSilence request, long now) {
        for (Silence other : board.silences.list()) {
            if (other.id().equals(request.id())) {
                if (!other.where().equals(request.where().strip())) {
                    throw new RefusedException(
                            Code.UNAVAILABLE, "another silence has the id " + other.id() + "; try again");
                }
                return view(other, state(other, now));
            }
        }
        if (request.where().isBlank()) {
            throw new RefusedException(
                    Code.MISSING, "a silence needs a selector, such as host = 'db1'; TRUE silences the whole rule");
        } else if (request.until().isBlank() == request.duration().isBlank()) {
            throw new RefusedException(Code.MISSING, "a silence needs one end: either a duration or a time");
        } else if (Stream.of(request.where(), request.comment(), request.author())
                .anyMatch(text -> text.length() > MAX_TEXT_CHARS)) {
            throw new RefusedException(
                    Code.TOO_LARGE,
                    "a silence's selector, comment and author may each have " + MAX_TEXT_CHARS + " characters");
        } else if (board.silences.list().stream().filter(Silence::isLive).count() >= Silences.MAX_LIVE) {
            throw new RefusedException(
                    Code.TOO_MANY,
                    "a rule may have " + Silences.MAX_LIVE + " live silences; remove one, or join several with OR");
        }
        long from = request.from().isBlank() ? Silence.ALWAYS : Silence.time(request.from());
        long until = request.until().isBlank()
                ? (from == Silence.ALWAYS ? now : from)
                        + Durations.parse(request.duration()).toMillis()
                : Silence.time(request.until());
        if (until <= Math.max(from, now)) {
            String when = from > now ? "before it starts" : "by the rule's clock, which is at " + text(now);
            throw new RefusedException(
                    Problem.of(Code.BAD_VALUE, "the silence is over " + when).withFound(text(until)));
        }
        if (from == Silence.ALWAYS && request.until().isBlank() && !board.hasClock()) {
            from = Silence.BEFORE_CLOCK;
        }
        long number = request.id().matches("s\\d{1,18}")
                ? Long.parseLong(request.id().substring(1))
                : board.silences.added + 1;
        Silence silence = new Silence(
                "s" + number, request.where().strip(), 0, null, from, until, request.comment(), request.author());
        board.silences.add(silence);
        board.silences.added = Math.max(board.silences.added, number);
        Requests.SilenceView view = view(silence, state(silence, now));
        board.updateSilences();
        return view;
    }

    private Requests.SilenceView remove(String id) {
        List<Silence> all = board.silences.list();
        Silence silence = all.stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new RefusedException(Problem.of(
                                Code.UNKNOWN_NAME, "the rule " + plan.rule() + " has no such silence, or it has ended")
                        .withFound(id)
                        .withAllowed(Spelling.nearest(
                                id,
                                all.stream()
                                        .filter(Silence::isLive)
                                        .map(Silence::id)
                                        .toList()))));
        if (!silence.isLive()) {
            throw new RefusedException(Code.UNSUPPORTED, "this silence is in the rule's file; take it out there");
        }
        Requests.SilenceView view = view(silence, "removed");
        board.silences.remove(id);
        board.updateSilences();
        return view;
    }

    private static String state(Silence silence, long now) {
        return silence.holdsAt(now) ? "active" : "pending";
    }

    private Requests.SilenceView view(Silence silence, String state) {
        Predicate<Alert.Likeness> filter = board.silences.filter(silence);
        return new Requests.SilenceView(
                plan.rule(),
                silence.id(),
                state,
                silence.where(),
                text(silence.from()),
                text(silence.until()),
                board.activeAlerts()
                        .filter(alert -> !alert.incident.group.unseen() && filter.test(alert.likeness))
                        .count(),
                silence.comment(),
                silence.author());
    }

    private Requests.IncidentList incidents(int limit) {
        List<Incident> open = board.open.values().stream()
                .filter(incident -> !incident.group.unseen())
                .sorted(Comparator.<Incident, Boolean>comparing(incident -> incident.stage != Incident.Stage.FIRING)
                        .thenComparing(incident -> -incident.rank())
                        .thenComparing(Timers.BY_SERIAL))
                .toList();
        List<Requests.IncidentView> views =
                open.stream().limit(Math.max(0, limit)).map(this::view).toList();
        return new Requests.IncidentList(plan.rule(), text(board.now), open.size(), views, board.drops.byKey());
    }

    /** With what has not been told yet, and what is muted. */
    private static List<Tally> tallies(Incident incident) {
        return Stream.concat(
                        Stream.of(incident.tally),
                        incident.alerts.values().stream()
                                .map(alert -> alert.pending)
                                .filter(Objects::nonNull))
                .toList();
    }

    private Requests.IncidentView view(Incident incident) {
        List<Tally> tallies = tallies(incident);
        boolean fired = incident.stage == Incident.Stage.FIRING;
        String state = incident.alerts.isEmpty()
                ? (fired ? "resolving" : "pending")
                : incident.shown() == 0 ? "muted" : fired ? "firing" : "pending";
        Object severity = plan.scale()
                .severity(tallies.stream()
                        .mapToDouble(tally -> tally.highest)
                        .max()
                        .orElseThrow());
        return new Requests.IncidentView(
                Bulletins.id(incident, plan),
                state,
                incident.revision,
                Bulletins.groupKey(incident, plan),
                LabelFilter.selecting(incident.group.keys(), plan),
                severity == null ? "" : Values.text(severity, Column.Kind.TEXT),
                tallies.stream().mapToLong(tally -> tally.count).sum(),
                incident.shown(),
                incident.alerts.size() - incident.shown(),
                text(tallies.stream().mapToLong(tally -> tally.first).min().orElseThrow()),
                text(tallies.stream().mapToLong(tally -> tally.last).max().orElseThrow()),
                fired,
                Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, incident.rank())));
    }

    private static String text(long time) {
        return time <= Silence.BEFORE_CLOCK || time == Long.MAX_VALUE
                ? ""
                : Instant.ofEpochMilli(time).toString();
    }
}
