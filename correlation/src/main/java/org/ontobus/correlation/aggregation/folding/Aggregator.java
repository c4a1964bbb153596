package org.ontobus.correlation.aggregation.folding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Machine;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.OverBudget;

/** Folds alerts into incidents. It decides what each event means for them, and leaves time to its {@link Board}. */
public final class Aggregator implements Machine {
    private final Plan plan;
    private final Allowance allowance;
    private final Board board;
    private final Grouping grouping;
    private final Lineage names;
    private final long causes;
    private final boolean follows;

    public Aggregator(Plan plan, @Nullable String snapshot, Allowance allowance, Listener listener) {
        this.plan = plan;
        this.allowance = allowance;
        board = new Board(plan, allowance, listener);
        grouping = new Grouping(plan, board);
        names = board.names;
        causes = plan.causes();
        follows = plan.followers() != 0;
        if (snapshot != null) {
            Snapshots.restore(board, snapshot);
        }
    }

    @Override
    public void advance(long now) {
        board.advance(now);
    }

    @Override
    public void clockStarts(long aheadMillis) {
        board.silences.moveToClock(aheadMillis);
    }

    @Override
    public void accept(Occurrence occurrence) {
        Notice report = Notice.of(occurrence, plan, ++board.serial, board.now);
        boolean clears = false;
        int cleared = 0;
        for (Plan.Clearing clearing : plan.clearings()) {
            if (report.is(clearing.events())) {
                cleared += clear(report, clearing);
                // What clears alerts of another type may be an alert itself.
                clears |= report.is(clearing.alerts()) || !report.is(plan.alerts() | causes);
            }
        }
        if (clears) {
            board.drops.count(Drops.Reason.UNMATCHED, cleared == 0 ? 1 : 0);
        } else if (report.name() != null || !report.follows().isEmpty()) {
            raiseNamed(report);
        } else if (report.is(plan.alerts() | causes)) {
            raise(report, List.of(), null, true);
        }
        board.finishStep();
        OverBudget.checkHeap(board.bytes(), allowance);
    }

    @Override
    public long size() {
        return board.size();
    }

    @Override
    public String snapshot() {
        return Snapshots.of(board);
    }

    @Override
    public String command(String request, long now) {
        String answer = new Desk(board).command(request, now);
        board.finishStep();
        return answer;
    }

    @Override
    public String inquire(String request, long now) {
        return new Desk(board).inquire(request, now);
    }

    @Override
    public void close() {}

    /** Gives the number of alerts that it ended. */
    private int clear(Notice event, Plan.Clearing clearing) {
        List<Alert> found = new ArrayList<>();
        Set<Lineage.Name> line = Set.of();
        if (clearing.equal() == null
                && (event.name() != null || !event.follows().isEmpty())) {
            Lineage.Name own = event.name() == null ? null : names.of(event.name());
            Set<Lineage.Name> followed = followed(event);
            line = line(own, followed);
            found.addAll(superseded(event, line, followed));
            if (own != null && own.time <= event.time()) {
                var unused = own.hear(event);
                own.cleared = true;
                found.addAll(own.alerts);
            }
            noteFollowing(event, own, followed);
        } else {
            if (clearing.equal() != null) {
                found.addAll(board.equalTo(event, clearing));
            } else {
                withKeysOf(event).forEach(incident -> found.addAll(incident.alerts.values()));
            }
            board.spend(found.size());
            found.removeIf(alert -> alert.time > event.time());
        }
        List<Alert> ended = found.stream()
                .filter(alert -> alert.likeness.is(clearing.alerts()))
                .distinct()
                .sorted(Timers.BY_SERIAL)
                .toList();
        ended.forEach(alert -> board.end(alert, Incident.Reason.CLEARED, event));
        line.forEach(name -> names.touch(name, board.now));
        return ended.size();
    }

    private List<Incident> withKeysOf(Notice event) {
        return grouping.places(event, false).stream()
                .flatMap(place -> Stream.of(
                        place.group(), new Incident.Group(place.group().keys(), true)))
                .map(board.open::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private void raiseNamed(Notice report) {
        boolean wanted = report.is(plan.alerts() | causes);
        if (!wanted && !followsAnIncident(report)) {
            return;
        }
        Lineage.Name own = report.name() == null ? null : names.of(report.name());
        Set<Lineage.Name> followed = followed(report);
        Set<Lineage.Name> line = line(own, followed);
        if (own != null && own.time > report.time()) {
            board.drops.count(Drops.Reason.OVERTAKEN);
        } else {
            boolean overtaken = isOvertaken(report, own, followed);
            boolean fresh = own == null || own.hear(report);
            List<Alert> raised = List.of();
            if (overtaken) {
                countOvertaken(report, own, line, fresh);
            } else {
                raised = raise(report, followed.isEmpty() ? List.of() : incidentsOf(line), own, fresh);
                if (own != null) {
                    own.followed = Lineage.UNHEARD;
                    own.successors.clear();
                }
            }
            // Only now, so that what the old ones hid does not show in between.
            for (Alert old : superseded(report, line, followed)) {
                if (!raised.contains(old)) {
                    board.end(
                            old,
                            report.expires() <= board.now ? Incident.Reason.EXPIRED : Incident.Reason.REPLACED,
                            report);
                }
            }
            noteFollowing(report, own, followed);
        }
        line.forEach(name -> names.touch(name, board.now));
    }

    private boolean followsAnIncident(Notice report) {
        List<Lineage.Name> known = report.follows().stream()
                .map(names.all::get)
                .filter(Objects::nonNull)
                .toList();
        return report.is(plan.followers())
                && incidentsOf(names.line(known)).stream()
                        .anyMatch(incident -> incident.stage != Incident.Stage.CLOSED);
    }

    /** Whether something that came before it would have taken its place, had they come in order. */
    private static boolean isOvertaken(Notice report, Lineage.@Nullable Name own, Set<Lineage.Name> followed) {
        if (own != null) {
            boolean same = own.time == report.time();
            if ((own.cleared && same)
                    || (own.followed != Lineage.UNHEARD
                            && (same || own.time == Lineage.UNHEARD || report.time() <= own.followed))) {
                return true;
            }
        }
        return followed.stream().anyMatch(name -> name.followed > report.time());
    }

    /** It is active no more, but belongs to the history of the incident that its successor is in. */
    private void countOvertaken(Notice report, Lineage.@Nullable Name own, Set<Lineage.Name> line, boolean fresh) {
        board.drops.count(fresh ? Drops.Reason.OVERTAKEN : Drops.Reason.DUPLICATE);
        List<Incident> homes = incidentsOf(line);
        homes.removeIf(home -> home.stage == Incident.Stage.CLOSED);
        for (Grouping.Place place : fresh
                ? grouping.places(report, !report.is(plan.alerts() | plan.followers()))
                : List.<Grouping.Place>of()) {
            Incident home = grouping.home(place.group(), homes);
            Alert.Likeness likeness = new Alert.Likeness(report.name(), report.inputs(), report.rank(), place.labels());
            if (home != null && !board.isMuted(likeness)) {
                home.tally.add(report, plan, board.drops);
                home.mark(likeness, board.now, false);
                home.hasNews = true;
                board.schedule(home);
                noteIncident(own, home);
            }
        }
    }

    /**
     * @param homes the incidents of the alerts that it follows
     * @param fresh false if this very event has come before
     */
    private List<Alert> raise(Notice report, List<Incident> homes, Lineage.@Nullable Name own, boolean fresh) {
        if (report.expires() <= board.now) {
            board.drops.count(Drops.Reason.EXPIRED);
            homes.forEach(home -> noteIncident(own, home));
            return List.of();
        }
        boolean opens = report.is(plan.alerts());
        List<Alert> raised = new ArrayList<>(1);
        for (Grouping.Place place : grouping.places(report, false)) {
            Incident home = grouping.home(place.group(), homes);
            Incident incident;
            if (home != null && (opens || home.stage != Incident.Stage.CLOSED)) {
                incident = board.incident(home.group, report.time(), home);
            } else {
                Incident.Group unseen =
                        opens ? place.group() : new Incident.Group(place.group().keys(), true);
                if (!opens && !report.is(causes)) {
                    continue;
                }
                incident = board.incident(unseen, report.time(), null);
            }
            raised.add(place(report, incident, place.labels(), fresh));
            noteIncident(own, incident);
        }
        return raised;
    }

    private Alert place(Notice report, Incident incident, List<@Nullable Object> labels, boolean fresh) {
        Alert.Likeness likeness = new Alert.Likeness(report.name(), report.inputs(), report.rank(), labels);
        Alert alert = incident.alerts.get(likeness);
        boolean named = report.name() != null;
        boolean duplicate = board.twins.isDuplicate(report, incident, board.now)
                || (named && alert != null && (!fresh || alert.kept.equals(report.kept())));
        if (alert == null) {
            alert = board.activate(incident, likeness, ++board.serial);
            alert.time = report.time();
            incident.show(alert, !board.isHidden(alert));
        }
        boolean expires = report.expires() != Plan.NEVER;
        long end = expires
                ? Math.min(report.expires(), board.now + plan.pacing().longest())
                : board.now + plan.pacing().quiet();
        // Only what has a name can be told to end sooner than it said before.
        if (!alert.isSet() || end >= alert.end || (named && report.time() > alert.time)) {
            alert.expires = expires;
            board.endAt(alert, end);
        }
        alert.time = Math.max(alert.time, report.time());
        alert.kept = named ? report.kept() : List.of();
        count(report, alert, duplicate);
        board.schedule(incident);
        return alert;
    }

    private void count(Notice report, Alert alert, boolean duplicate) {
        Incident incident = alert.incident;
        if (incident.group.unseen()) {
            return;
        }
        if (alert.pending == null) {
            alert.pending = new Tally(plan);
            if (alert.shown) {
                incident.untold.add(alert);
            }
        }
        if (duplicate) {
            board.drops.count(Drops.Reason.DUPLICATE);
            alert.pending.hear(report);
        } else {
            alert.pending.add(report, plan, board.drops);
        }
        Plan.Threshold threshold = plan.threshold();
        if (alert.shown) {
            incident.hasNews |= !duplicate;
            incident.mark(alert.likeness, board.now, duplicate);
        } else if (threshold != null && incident.progress != null && (!duplicate || threshold.distinct() >= 0)) {
            alert.unmarked = alert.unmarked.isEmpty() ? new ArrayList<>() : alert.unmarked;
            alert.unmarked.add(board.now);
            if (alert.unmarked.size() > threshold.count()) {
                alert.unmarked.remove(0);
            }
        }
    }

    /** The open ones first, and of those the oldest. */
    private static List<Incident> incidentsOf(Set<Lineage.Name> line) {
        return line.stream()
                .flatMap(name -> name.incidents.stream())
                .distinct()
                .sorted(Comparator.<Incident, Boolean>comparing(incident -> incident.stage == Incident.Stage.CLOSED)
                        .thenComparing(Timers.BY_SERIAL))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void noteIncident(Lineage.@Nullable Name own, Incident incident) {
        if (follows
                && own != null
                && !incident.group.unseen()
                && !own.incidents.contains(incident)
                && own.incidents.size() < Values.MAX_COMBINATIONS) {
            own.incidents.add(incident);
        }
    }

    private Set<Lineage.Name> followed(Notice report) {
        if (report.follows().isEmpty()) {
            return Set.of();
        } else if (report.follows().size() > Lineage.MAX_FOLLOWED) {
            board.drops.count(Drops.Reason.REFERENCES);
        }
        return report.follows().stream()
                .filter(text -> !text.equals(report.name()))
                .limit(Lineage.MAX_FOLLOWED)
                .map(names::of)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Set<Lineage.Name> line(Lineage.@Nullable Name own, Set<Lineage.Name> followed) {
        if (own != null && followed.isEmpty() && own.successors.isEmpty()) {
            return Set.of(own);
        }
        Set<Lineage.Name> line = names.line(
                Stream.concat(followed.stream(), Stream.ofNullable(own)).toList());
        board.spend(line.size());
        return line;
    }

    /** Those that it names, and those that are older and have its name or have taken their places. */
    private List<Alert> superseded(Notice report, Set<Lineage.Name> line, Set<Lineage.Name> followed) {
        List<Alert> old = new ArrayList<>();
        for (Lineage.Name name : line) {
            board.spend(name.alerts.size());
            for (Alert alert : name.alerts) {
                if (alert.time < report.time() || followed.contains(name)) {
                    old.add(alert);
                }
            }
        }
        return old;
    }

    private void noteFollowing(Notice report, Lineage.@Nullable Name own, Set<Lineage.Name> followed) {
        followed.forEach(name -> name.followed = Math.max(name.followed, report.time()));
        if (own != null) {
            names.link(followed, own);
        }
    }
}
