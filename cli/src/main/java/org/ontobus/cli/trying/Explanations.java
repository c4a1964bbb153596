package org.ontobus.cli.trying;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.mapping.MappingNote;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.subscription.explaining.Check;

/** Prints explanations for people: the answer first, and then the way to it. */
record Explanations(Terminal terminal, Explanation.Subject wanted) {
    private static final int MAX_REASONS = 5;
    private static final int MAX_VALUES = 4;
    private static final int MAX_CONDITION_CHARS = 200;

    void subject() {
        String filter = Words.filter(wanted.selector());
        line(
                0,
                "Subscription " + (wanted.name().isEmpty() ? "" : wanted.name() + " ") + "to " + wanted.type()
                        + (wanted.channel().isEmpty() ? "" : " on " + wanted.channel())
                        + (filter.isEmpty() ? "" : ", where " + shortened(filter)));
        if (!wanted.indexed()) {
            line(1, "not indexed: it is tried on every " + wanted.type());
        }
        wanted.warnings().forEach(warning -> line(1, "warning: " + warning));
    }

    void document(String name, Explanation.Document document) {
        line(0, "");
        if (!document.refusal().isEmpty()) {
            line(0, name + ": refused");
            document.refusal().forEach(problem -> line(1, problem.toString()));
            return;
        }
        List<Explanation.Passage> events = document.events();
        boolean several = events.size() > 1;
        line(0, name + (document.matches() ? ": matches" : ": no match"));
        if (document.matches()) {
            events.forEach(event -> event.obstacles().forEach(obstacle -> line(1, "but " + obstacle)));
        } else {
            whyNot(events, several);
        }
        line(0, "");
        line(1, "Read as " + document.mediaType());
        document.warnings().forEach(warning -> line(2, "warning: " + warning));
        events.forEach(event -> passage(event, several));
        if (document.omitted() > 0) {
            line(1, "and " + Words.count(document.omitted(), "more event"));
        }
    }

    /** Only events of the subscribed type can tell much. Where there is none, a mapping may have held one back. */
    private void whyNot(List<Explanation.Passage> events, boolean several) {
        List<Explanation.Passage> typed = events.stream()
                .filter(event -> event.filter().parts().get(0).holds())
                .toList();
        if (typed.isEmpty()) {
            line(
                    1,
                    "because it gives no " + wanted.type() + ", only "
                            + events.stream()
                                    .map(Explanation.Passage::type)
                                    .distinct()
                                    .collect(joining(", ")));
            events.stream()
                    .flatMap(event -> event.mappings().stream())
                    .filter(note -> note.made() == 0)
                    .limit(MAX_REASONS)
                    .forEach(note -> mapping(2, note));
            return;
        }
        int count = 0;
        for (Explanation.Passage event : typed) {
            for (Check reason : event.filter().reasons()) {
                if (++count <= MAX_REASONS) {
                    line(
                            1,
                            (count == 1 ? "because " : "and ")
                                    + shortened(reason.text())
                                    + switch (reason.outcome()) {
                                        case TRUE, FALSE -> " is false";
                                        case UNKNOWN -> " is unknown";
                                        case ERROR -> " fails";
                                    }
                                    + (several ? " in event " + event.number() : "")
                                    + (reason.met().isEmpty() ? "" : ":"));
                    reason.met().stream().limit(MAX_VALUES).forEach(value -> line(2, value));
                    if (reason.met().size() > MAX_VALUES) {
                        line(2, "...");
                    }
                }
            }
        }
        if (count > MAX_REASONS) {
            line(1, "and " + Words.count(count - MAX_REASONS, "more reason") + ", below");
        }
    }

    private void passage(Explanation.Passage event, boolean several) {
        line(
                1,
                (several ? "Event " + event.number() : "Event") + ": " + event.type()
                        + (event.mappedFrom() > 0
                                ? ", mapped from event " + event.mappedFrom()
                                : Names.localName(event.sourceType()).equals(event.type())
                                        ? ""
                                        : ", sent as " + Names.localName(event.sourceType())));
        if (!event.supertypes().isEmpty()) {
            line(2, "is a kind of " + String.join(", ", event.supertypes()));
        }
        if (!event.qualifiesAs().isEmpty()) {
            line(2, "also qualifies as " + String.join(", ", event.qualifiesAs()));
        }
        event.mappings().forEach(note -> mapping(2, note));
        Check filter = event.filter();
        filter.parts().forEach(part -> check(2, part));
        if (!filter.met().isEmpty()
                && filter.parts().stream().noneMatch(part -> part.met().containsAll(filter.met()))) {
            check(2, new Check(filter.text(), filter.outcome(), filter.met(), List.of()));
        }
    }

    private void mapping(int depth, MappingNote note) {
        line(
                depth,
                "the mapping to " + note.target() + " at " + note.mapping()
                        + (note.made() == 0 ? " passed it over" : " made " + Words.count(note.made(), "event")));
        note.vetoes()
                .forEach(veto -> line(
                        depth + 1,
                        "ob:when \"" + shortened(veto.when()) + "\" (" + veto.statedAt() + ") said no"
                                + (veto.item().isEmpty() ? "" : " to " + veto.item())));
    }

    /** An error is shown where it arose, and not again at each condition around. */
    private void check(int depth, Check check) {
        line(
                depth,
                switch (check.outcome()) {
                            case TRUE -> "✓ ";
                            case FALSE -> "✗ ";
                            case UNKNOWN -> "? ";
                            case ERROR -> "! ";
                        }
                        + shortened(check.text()));
        check.met().stream()
                .filter(value ->
                        check.parts().stream().noneMatch(part -> part.met().contains(value)))
                .forEach(value -> line(depth + 2, value));
        check.parts().forEach(part -> check(depth + 1, part));
    }

    private static String shortened(String text) {
        String flat = text.replaceAll("\\s*\\R\\s*", " ");
        return flat.codePointCount(0, flat.length()) <= MAX_CONDITION_CHARS
                ? flat
                : flat.substring(0, flat.offsetByCodePoints(0, MAX_CONDITION_CHARS)) + "...";
    }

    private void line(int depth, String text) {
        terminal.result("  ".repeat(depth) + Problem.printable(text));
    }
}
