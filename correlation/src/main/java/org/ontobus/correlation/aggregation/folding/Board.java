package org.ontobus.correlation.aggregation.folding;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Machine;
import org.ontobus.correlation.rules.OverBudget;

/** A rule's open incidents with their alerts: it mutes them, ends them, and tells of them when their time comes. */
final class Board {
    /** How many ended names, and how many duplicates, are known at most. */
    private static final long MAX_REMEMBERED = 100_000;

    /** An alert or an incident, with its tally and its share of a snapshot. */
    private static final int ACTIVE_BYTES = 1500;

    final Plan plan;
    final Drops drops;
    final Lineage names;
    final Twins twins;
    final Silences silences;
    final Map<Incident.Group, Incident> open = new HashMap<>();

    long now = Long.MIN_VALUE;
    long serial;

    private final Machine.Listener listener;
    private final Allowance allowance;
    private final Timers timers = new Timers();
    private final Timers.Timer silenceTimer = new Timers.Timer(-1);
    private final Timers.Timer surfacingTimer = new Timers.Timer(-2);
    private final List<Inhibitor> inhibitors;
    private final Map<Plan.Clearing, Links> clearable = new LinkedHashMap<>();
    /** Alerts that were muted, and may be no longer. */
    private final Set<Alert> surfacing = new HashSet<>();

    /** False while the timers fire that come before the events of their millisecond. */
    private boolean afterEvents = true;

    private long alerts;
    private long steps;

    Board(Plan plan, Allowance allowance, Machine.Listener listener) {
        this.plan = plan;
        this.allowance = allowance;
        this.listener = listener;
        drops = new Drops(listener::failed);
        long remembered = Math.min(MAX_REMEMBERED, allowance.state() / 4);
        names = new Lineage(plan.pacing().memory(), remembered, drops);
        twins = new Twins(plan.duplicatesWithin(), remembered, drops);
        silences = new Silences(plan);
        inhibitors = plan.inhibitions().stream()
                .map(each -> new Inhibitor(each, drops))
                .toList();
        for (Plan.Clearing clearing : plan.clearings()) {
            if (clearing.equal() != null) {
                clearable.put(clearing, new Links(clearing.equal().own(), drops));
            }
        }
    }

    boolean hasClock() {
        return now != Long.MIN_VALUE;
    }

    /** What is only remembered has a bound of its own. */
    long bytes() {
        return (alerts + open.size()) * ACTIVE_BYTES;
    }

    long size() {
        return alerts + open.size() + names.idle.size() + twins.until.size();
    }

    void advance(long target) {
        if (!hasClock()) {
            now = target;
            updateSilences();
        }
        for (Timers.Timer timer = timers.next(target); timer != null; timer = timers.next(target)) {
            if (timer instanceof Alert alert && alert.end > alert.due) {
                endAt(alert, alert.end);
                continue;
            }
            steps = timer.due == now ? steps : 0;
            now = timer.due;
            afterEvents = timer.phase.isAfterEvents();
            spend(1);
            fire(timer);
            forget();
        }
        now = Math.max(now, target);
        afterEvents = true;
        finishStep();
    }

    /** Ends the work on one event, or on one move of the clock. */
    void finishStep() {
        steps = 0;
        forget();
    }

    void spend(long more) {
        steps += more;
        if (steps > allowance.steps()) {
            throw new OverBudget(
                    "it looks at more than %,d alerts at one stroke; group them more coarsely, or resolve them sooner"
                            .formatted(allowance.steps()));
        }
    }

    /** The incident that has these keys. If there is none, {@code former} is opened again, or else a new one. */
    Incident incident(Incident.Group group, long time, @Nullable Incident former) {
        Incident incident = open.get(group);
        if (incident == null) {
            incident = former != null ? former : new Incident(++serial, group, time, plan);
            incident.stage = Incident.Stage.PENDING;
            Plan.Threshold threshold = plan.threshold();
            incident.progress = threshold == null || incident.revision > 0 ? null : new Progress(threshold);
            open.put(group, incident);
        }
        return incident;
    }

    /** Makes an alert active, though not yet shown. */
    Alert activate(Incident incident, Alert.Likeness likeness, long alertSerial) {
        Alert alert = new Alert(alertSerial, incident, likeness);
        incident.alerts.put(likeness, alert);
        alerts++;
        if (likeness.name() != null) {
            names.of(likeness.name()).alerts.add(alert);
        }
        link(alert, Links::add);
        return alert;
    }

    boolean isMuted(Alert.Likeness alert) {
        for (Inhibitor inhibitor : inhibitors) {
            if (inhibitor.hides(alert)) {
                return true;
            }
        }
        return silences.mutes(alert);
    }

    boolean isHidden(Alert alert) {
        return alert.incident.group.unseen() || isMuted(alert.likeness);
    }

    void endAt(Alert alert, long time) {
        alert.end = time;
        if (!alert.isSet() || time < alert.due) {
            timers.set(alert, time, Timers.Phase.ENDING);
        }
    }

    /** {@code cause} is the event that ends it, if one does. */
    void end(Alert alert, Incident.Reason reason, @Nullable Notice cause) {
        Incident incident = alert.incident;
        boolean shown = alert.shown;
        double rank = incident.rank();
        timers.cancel(alert);
        surfacing.remove(alert);
        incident.alerts.remove(alert.likeness);
        alerts--;
        if (shown) {
            takeOver(alert);
            incident.show(alert, false);
            // That an alert has merely run out is no news, or each would be told of twice.
            incident.hasNews |= reason == Incident.Reason.CLEARED || incident.rank() < rank;
        } else if (alert.pending != null && !incident.group.unseen()) {
            drops.count(Drops.Reason.MUTED, alert.pending.count);
        }
        if (cause != null && reason == Incident.Reason.CLEARED) {
            incident.tally.addCause(cause);
        }
        incident.ending = reason;
        if (alert.likeness.name() != null) {
            Lineage.Name name = names.of(alert.likeness.name());
            name.alerts.remove(alert);
            names.touch(name, now);
        }
        link(alert, Links::remove);
        schedule(incident);
    }

    /** The alerts that are equal to a clearing event, as its line in the rule has it. */
    Set<Alert> equalTo(Notice event, Plan.Clearing clearing) {
        Links links = requireNonNull(clearable.get(clearing));
        Set<Alert> equal = new LinkedHashSet<>();
        Values.combinations(event.labels(), requireNonNull(clearing.equal()).other(), drops)
                .forEach(values -> equal.addAll(links.with(values)));
        return equal;
    }

    void schedule(Incident incident) {
        long due = incident.next(now, plan.pacing());
        timers.set(
                incident,
                Math.max(now, due),
                due <= now && afterEvents ? Timers.Phase.TELLING_AFTER_EVENTS : Timers.Phase.TELLING);
    }

    /** The only thing that makes it look at every alert is a silence that starts or ends. */
    void updateSilences() {
        if (!hasClock()) {
            return;
        }
        List<Predicate<Alert.Likeness>> changed = silences.update(now);
        if (!changed.isEmpty()) {
            activeAlerts()
                    .filter(alert -> changed.stream().anyMatch(filter -> filter.test(alert.likeness)))
                    .forEach(this::reconsider);
        }
        timers.set(silenceTimer, silences.nextChange(now), Timers.Phase.ENDING);
    }

    /** Sets the timers that follow from a restored state. */
    void resume() {
        surfacing.clear();
        timers.cancel(surfacingTimer);
        activeAlerts().filter(alert -> !alert.shown && !isHidden(alert)).forEach(this::reconsider);
        open.values().forEach(this::schedule);
    }

    /** In no order. */
    Stream<Alert> activeAlerts() {
        return open.values().stream().flatMap(incident -> incident.alerts.values().stream());
    }

    /** Muting takes hold at once. Surfacing waits for the other events of this millisecond, which may mute it again. */
    void reconsider(Alert alert) {
        spend(1);
        if (!alert.shown && !alert.incident.group.unseen()) {
            surfacing.add(alert);
            timers.set(surfacingTimer, now, afterEvents ? Timers.Phase.SURFACING_AFTER_EVENTS : Timers.Phase.SURFACING);
        } else if (alert.shown && isHidden(alert)) {
            alert.incident.show(alert, false);
            schedule(alert.incident);
        }
    }

    private void fire(Timers.Timer timer) {
        if (timer instanceof Alert alert) {
            end(alert, alert.expires ? Incident.Reason.EXPIRED : Incident.Reason.QUIET, null);
        } else if (timer instanceof Incident incident) {
            attend(incident);
        } else if (timer.equals(silenceTimer)) {
            updateSilences();
        } else {
            surfacing.stream()
                    .filter(alert -> !isHidden(alert))
                    .sorted(Timers.BY_SERIAL)
                    .forEach(this::surface);
            surfacing.clear();
        }
    }

    private void surface(Alert alert) {
        Incident incident = alert.incident;
        incident.show(alert, true);
        alert.unmarked.forEach(time -> incident.mark(alert.likeness, time, false));
        alert.unmarked = List.of();
        incident.hasNews = true;
        schedule(incident);
    }

    private void attend(Incident incident) {
        if (incident.stage == Incident.Stage.FIRING) {
            if (incident.alerts.isEmpty()) {
                tell(incident, "resolved", incident.ending);
                close(incident);
            } else {
                tell(
                        incident,
                        "updated",
                        incident.rank() > incident.toldRank
                                ? Incident.Reason.SEVERITY
                                : incident.hasNews ? Incident.Reason.ALERTS : Incident.Reason.REPEAT);
            }
        } else if (incident.shown() > 0 && incident.progress == null) {
            incident.stage = Incident.Stage.FIRING;
            tell(incident, "firing", Incident.Reason.NEW);
        } else if (incident.alerts.isEmpty() && (incident.progress == null || incident.progress.end() <= now)) {
            drops.count(Drops.Reason.UNTOLD, incident.revision == 0 ? incident.tally.count : 0);
            close(incident);
        }
        incident.ready = Plan.NEVER;
        schedule(incident);
    }

    private void tell(Incident incident, String state, Incident.Reason reason) {
        incident.untold.stream().sorted(Timers.BY_SERIAL).forEach(this::takeOver);
        incident.untold.clear();
        incident.revision++;
        incident.toldAt = now;
        incident.toldRank = incident.rank();
        incident.hasNews = false;
        listener.found(Bulletins.of(incident, state, reason, plan, now));
    }

    private void close(Incident incident) {
        incident.stage = Incident.Stage.CLOSED;
        incident.progress = null;
        open.remove(incident.group);
    }

    private void takeOver(Alert alert) {
        if (alert.pending != null) {
            alert.incident.tally.merge(alert.pending, plan, drops);
            alert.pending = null;
        }
    }

    private void link(Alert alert, BiFunction<Links, Alert, List<List<String>>> change) {
        for (Inhibitor inhibitor : inhibitors) {
            inhibitor.change(alert, change, this::reconsider);
        }
        clearable.forEach((clearing, links) -> {
            if (alert.likeness.is(clearing.alerts())) {
                var unused = change.apply(links, alert);
            }
        });
    }

    private void forget() {
        names.forget(now);
        twins.forget(now);
    }
}
