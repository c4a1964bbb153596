package org.ontobus.manet.aggregation.language;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.manet.aggregation.folding.Fold;
import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.sql.PropertyNames;

/** Holds one query's names against an edition. */
final class Checker {
    private static final Pattern POSITION = Pattern.compile(" at character (\\d+)");

    private final Syntax syntax;
    private final Edition edition;
    private final EventType type;

    Checker(Syntax syntax, Edition edition) {
        this.syntax = syntax;
        this.edition = edition;
        type = type(syntax.type());
    }

    Query check() {
        syntax.items().forEach(this::checkItem);
        syntax.keys().forEach(this::members);
        List<Syntax.Item> measures =
                syntax.items().stream().filter(item -> item.fold() != null).toList();
        if (measures.isEmpty()) {
            throw syntax.items()
                    .get(0)
                    .label()
                    .refusal(Code.MISSING, "the query selects no aggregate", "COUNT, SUM, AVG, MIN or MAX as well");
        }
        List<Word> keyLabels = syntax.keys().stream().map(this::label).toList();
        List<Word> labels = measures.stream().map(Syntax.Item::label).toList();
        checkCount(syntax.keys(), Question.MAX_KEYS, "properties to group by");
        checkCount(labels, Question.MAX_MEASURES, "aggregates");
        String into =
                checkLabels(Stream.concat(keyLabels.stream(), labels.stream()).toList());
        Question question = new Question(
                type.iri(),
                syntax.selector().text(),
                texts(syntax.keys()),
                measures.stream()
                        .map(item -> new Question.Measure(
                                requireNonNull(item.fold()), item.property().text()))
                        .toList());
        if (question.toBytes().length > Question.MAX_BYTES) {
            throw syntax.name()
                    .refusal(Code.TOO_LARGE, "the query is too long for the air", Question.MAX_BYTES + " bytes");
        }
        return new Query(
                syntax.name().text(), question, syntax.epoch(), texts(keyLabels), texts(labels), into, checkSelector());
    }

    private void checkItem(Syntax.Item item) {
        Word property = item.property();
        List<Member> members = property.text().isEmpty() ? List.of() : members(property);
        Fold fold = item.fold();
        if (fold == null && !texts(syntax.keys()).contains(property.text())) {
            throw property.refusal(
                    Code.MALFORMED,
                    "a property that is selected must be grouped by",
                    "GROUP BY " + property.text() + ", or an aggregate of it");
        } else if (fold != null
                && fold.adds()
                && !members.isEmpty()
                && members.stream().noneMatch(Checker::mayBeNumber)) {
            List<String> numbers = type.shape().members().stream()
                    .filter(member -> member.valueTypes().stream()
                            .anyMatch(each -> each.datatype().isNumber()))
                    .map(member -> member.property().name())
                    .toList();
            throw property.refusal(
                    Code.WRONG_TYPE, fold + " needs numbers", Spelling.nearest(property.text(), numbers));
        }
    }

    private static boolean mayBeNumber(Member member) {
        List<ValueType> types = Objects.requireNonNullElse(member.shape().member(Property.VALUE), member)
                .valueTypes();
        return types.isEmpty()
                || types.stream().anyMatch(each -> each.datatype().isNumber() || !each.isUniform());
    }

    /** What the schemas say of a name, which is nothing for a stamp and for wildcard content. */
    private List<Member> members(Word name) {
        List<Step> path = placed(
                name,
                () -> new PropertyNames(edition.ontology().typeSystem(), type)
                        .path(name.text(), new Resolution(Map.of())));
        if (path.get(0).role() == Step.Role.MESSAGE && !PropertyNames.STAMPS.contains(name.text())) {
            throw unknown(name, type);
        }
        List<Shape> shapes = List.of(type.shape());
        List<Member> members = List.of();
        for (Step step : path) {
            members = shapes.stream()
                    .flatMap(shape -> step.names().stream().flatMap(each -> shape.named(each).stream()))
                    .toList();
            shapes = members.stream().map(Member::shape).toList();
        }
        return members;
    }

    private Word label(Word key) {
        return syntax.items().stream()
                .filter(item -> item.fold() == null && item.property().text().equals(key.text()))
                .map(Syntax.Item::label)
                .findFirst()
                .orElse(key);
    }

    /** Gives the IRI of the type that they are properties of, if there is one. */
    private String checkLabels(List<Word> labels) {
        Set<String> taken = new HashSet<>();
        for (Word label : labels) {
            if (!taken.add(label.text())) {
                throw label.refusal(Code.TOO_MANY, "two columns have this name", "another name, after AS");
            }
        }
        Word name = syntax.into();
        if (name == null) {
            return "";
        }
        EventType into = type(name);
        EventType base = edition.ontology().type(Query.RESULT_TYPE);
        if (!into.isA(base)) {
            throw name.refusal(
                    Code.WRONG_TYPE, "results cannot be of this type", "one that is rdfs:subClassOf ob:Aggregate");
        }
        for (Word label : labels) {
            if (base.shape().hasKey(label.text())) {
                throw label.refusal(
                        Code.TOO_MANY, "every result has a property of this name", "another name, after AS");
            } else if (into.shape().named(label.text()).isEmpty()) {
                throw unknown(label, into);
            }
        }
        return into.iri();
    }

    /** A slip that a subscriber is only warned of is refused, since it would give a count of 0 that looks true. */
    private List<Problem> checkSelector() {
        List<Problem> warnings;
        try {
            warnings =
                    edition.filters().selector(type, syntax.selector().text()).warnings();
        } catch (RefusedException e) {
            throw e.map(this::inSelector);
        }
        for (Problem warning : warnings) {
            if (warning.code() == Code.UNKNOWN_NAME) {
                String name = warning.message().split(" ", 2)[0];
                throw unknown(new Word(name, syntax.selector().source(), offsetOf(name)), type);
            }
        }
        return warnings.stream().map(this::inSelector).toList();
    }

    private Problem inSelector(Problem problem) {
        Word selector = syntax.selector();
        Matcher position = POSITION.matcher(problem.message());
        if (problem.message().startsWith("the selector") && position.find()) {
            int offset = selector.offset() + Integer.parseInt(position.group(1)) - 1;
            return selector.source().at(offset, problem.saying(position.replaceFirst(" here")));
        }
        return selector.source().at(offsetOf(Objects.requireNonNullElse(problem.found(), "")), problem);
    }

    private int offsetOf(String piece) {
        Matcher whole = Pattern.compile("(?<!\\w)" + Pattern.quote(piece) + "(?!\\w)")
                .matcher(syntax.selector().text());
        return syntax.selector().offset() + (!piece.isEmpty() && whole.find() ? whole.start() : 0);
    }

    private EventType type(Word name) {
        return placed(name, () -> edition.ontology().type(name.text()));
    }

    private static RefusedException unknown(Word name, EventType owner) {
        List<String> names = owner.shape().members().stream()
                .map(member -> member.property().name())
                .toList();
        return name.refusal(
                Code.UNKNOWN_NAME, owner.name() + " has no such property", Spelling.nearest(name.text(), names));
    }

    private static void checkCount(List<Word> words, int most, String what) {
        if (words.size() > most) {
            throw words.get(most).refusal(Code.TOO_MANY, "there are too many " + what, most + " at most");
        }
    }

    private static <T> T placed(Word word, Supplier<T> work) {
        try {
            return work.get();
        } catch (RefusedException e) {
            throw e.map(word::place);
        }
    }

    private static List<String> texts(List<Word> words) {
        return words.stream().map(Word::text).toList();
    }
}
