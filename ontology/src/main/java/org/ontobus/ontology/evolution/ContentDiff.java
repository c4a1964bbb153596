package org.ontobus.ontology.evolution;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.TypeName;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.constraints.Wildcard;

/** Compares what two source schemas demand at one place, which is what publishers depend on. */
final class ContentDiff {
    private final Content before;
    private final Content after;
    private final PairWalk.Compared<Content> result = new PairWalk.Compared<>();
    private final Map<String, Declaration> declaredNow = new LinkedHashMap<>();

    private ContentDiff(Content before, Content after) {
        this.before = before;
        this.after = after;
        after.children().forEach(child -> declaredNow.putIfAbsent(key(child), child));
    }

    static PairWalk.Compared<Content> compare(Content before, Content after) {
        ContentDiff diff = new ContentDiff(before, after);
        if (!after.isAny()) {
            before.children().forEach(diff::child);
            diff.presence();
            diff.order();
            diff.looseContent();
            diff.arrangements();
        }
        return diff.result;
    }

    static String key(Declaration child) {
        return child.step() + " " + child.namespace();
    }

    private void child(Declaration was) {
        String path = "/" + was.step();
        Declaration now = declaredNow.get(key(was));
        if (now == null) {
            if (!after.admits(was.namespace(), was.attribute())) {
                add(Finding.refusingIfStrict(path, "is no longer declared"));
            }
            return;
        }
        if (now.max() != was.max()) {
            String description = now.max() == Declaration.UNBOUNDED
                    ? "may now occur any number of times"
                    : "may now occur at most " + (now.max() == 1 ? "once" : now.max() + " times");
            add(now.max() < was.max() ? Finding.refusing(path, description) : Finding.compatible(path, description));
        }
        if (now.fixed() && !(was.fixed() && Objects.equals(was.fallback(), now.fallback()))) {
            add(Finding.refusing(path, "must now be " + now.fallback()));
        } else if (was.fallback() != null && !was.fallback().equals(now.fallback())) {
            add(
                    now.fallback() == null
                            ? Finding.refusing(path, "no longer has a default")
                            : Finding.reshaping(
                                    path, "now has the default " + now.fallback() + "; it was " + was.fallback()));
        }
        if (was.nillable() != now.nillable()) {
            add(
                    was.nillable()
                            ? Finding.refusing(path, "may no longer be nil")
                            : Finding.compatible(path, "may now be nil"));
        }
        text(path, was, now.content().model());
        result.within().put(path, new PairWalk.Pair<>(was.content(), now.content()));
    }

    /** Compared from the parent, since many properties share the content of a plain value. */
    private void text(String path, Declaration was, Content.Model now) {
        ValueType oldText = was.content().model().text();
        ValueType newText = now.text();
        if (oldText != null && newText != null) {
            Widening.compare(path, was.iri(), oldText, newText).ifPresent(this::add);
        } else if (oldText != null && !now.mixed()) {
            add(Finding.refusing(path, "may no longer hold text"));
        } else if (newText != null && !newText.acceptsAll()) {
            add(Finding.refusing(path, "must now be " + newText));
        }
    }

    private void presence() {
        Set<String> known = before.children().stream().map(ContentDiff::key).collect(Collectors.toSet());
        for (List<Declaration> choice : Presence.newlyRequired(before, after)) {
            if (choice.size() != 1) {
                add(Finding.refusing(
                        "",
                        "now needs one of "
                                + choice.stream().map(Declaration::step).collect(joining(", "))));
            } else {
                add(Finding.refusing(
                        "/" + choice.get(0).step(),
                        known.contains(key(choice.get(0)))
                                ? "is now required where it was not"
                                : "is new, and required"));
            }
        }
        Presence.newlyRequired(after, before).stream()
                .filter(choice -> choice.size() == 1 && declaredNow.containsKey(key(choice.get(0))))
                .forEach(choice -> add(Finding.compatible("/" + choice.get(0).step(), "may now be left out")));
    }

    private void order() {
        for (Declaration first : before.children()) {
            Declaration firstNow = declaredNow.get(key(first));
            for (Declaration second :
                    firstNow == null || first.attribute() ? List.<Declaration>of() : before.children()) {
                Declaration secondNow = second.attribute() || first.firstRank() > second.lastRank()
                        ? null
                        : declaredNow.get(key(second));
                if (firstNow != null
                        && secondNow != null
                        && firstNow.firstRank() > secondNow.lastRank()
                        && Arrangements.mayPrecede(before, first, second)) {
                    add(Finding.refusingIfStrict("/" + first.step(), "must now come after " + second.step()));
                    return;
                }
            }
        }
    }

    /** Counts and order say more, so this is told only where they have found nothing. */
    private void arrangements() {
        if (result.findings().stream().allMatch(finding -> finding.breaks() == Change.Breaks.NOBODY)) {
            Arrangements.lost(before, after)
                    .ifPresent(run -> add(Finding.refusingIfStrict(
                            "",
                            run.isEmpty()
                                    ? "may no longer be empty"
                                    : "may no longer hold " + String.join(" then ", run))));
        }
        if (after.isAbstract() && !before.isAbstract()) {
            add(Finding.refusing("", "now needs an xsi:type"));
        }
    }

    private void looseContent() {
        Content.Model was = before.model();
        Content.Model now = after.model();
        if (was.mixed() && !now.mixed() && now.text() == null) {
            add(Finding.refusing("", "may no longer hold text between its elements"));
        }
        if (!covers(now.anyElement(), was.anyElement()) || !covers(now.anyAttribute(), was.anyAttribute())) {
            add(Finding.refusingIfStrict("", "admits less undeclared content"));
        }
        before.variants().forEach(known -> {
            TypeName name = Objects.requireNonNull(known.typeName());
            Content variant = after.variant(name);
            String local = name.name();
            if (variant == null) {
                add(Finding.refusing("", "may no longer have the xsi:type " + local));
            } else {
                result.within().put("[" + local + "]", new PairWalk.Pair<>(known, variant));
            }
        });
    }

    private static boolean covers(List<Wildcard> wide, List<Wildcard> narrow) {
        return narrow.stream()
                .allMatch(inner -> inner.except()
                        ? wide.stream()
                                .anyMatch(outer ->
                                        outer.except() && inner.namespaces().containsAll(outer.namespaces()))
                        : inner.namespaces().stream()
                                .allMatch(namespace -> wide.stream().anyMatch(outer -> outer.admits(namespace))));
    }

    private void add(Finding finding) {
        result.findings().add(finding);
    }
}
