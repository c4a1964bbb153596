package org.ontobus.manet.aggregation.folding;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.subscribing.Stamps;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.sql.PropertyNames;

/** What a question means in one edition: which events it is about, and where their values are. */
public final class Folder {
    private final Question question;
    private final Edition edition;
    private final @Nullable EventType type;
    private final SubscriptionIndex<Question> index = new SubscriptionIndex<>();
    private final Map<String, List<Step>> paths = new HashMap<>();

    public Folder(Question question, Edition edition) {
        this.question = question;
        this.edition = edition;
        type = edition.ontology().typeSystem().typeWithIri(question.type());
        if (type != null) {
            compile(type);
        }
    }

    public Edition edition() {
        return edition;
    }

    public boolean isAbout(Event event) {
        return type != null && event.types().contains(type);
    }

    /** Adds an event that it {@link #isAbout}, if that meets the selector. */
    public void fold(Envelope envelope, Partial into) {
        Candidate candidate =
                new Candidate(envelope.event(), envelope.channel(), name -> Stamps.of(envelope, edition, name));
        if (index.size() == 0) {
            into.skip();
        } else if (!index.match(candidate, (unused, reason) -> into.skip()).isEmpty()) {
            try {
                candidate.begin();
                add(candidate, into);
            } catch (FilterFailure e) {
                into.skip();
            }
        }
    }

    private void compile(EventType known) {
        try {
            PropertyNames names = new PropertyNames(edition.ontology().typeSystem(), known);
            Stream.concat(question.keys().stream(), question.measures().stream().map(Question.Measure::property))
                    .forEach(name ->
                            paths.put(name, name.isEmpty() ? List.of() : names.path(name, new Resolution(Map.of()))));
            index.add(question, edition.filters().selector(known, question.selector()));
        } catch (RefusedException e) {
            // The asker's type of that name is another, so the index stays empty and every event is skipped.
        }
    }

    private void add(Candidate candidate, Partial into) {
        List<Value> keys = new ArrayList<>();
        for (String property : question.keys()) {
            Value key = key(fields(property, candidate));
            if (key == null) {
                into.skip();
                return;
            }
            keys.add(key);
        }
        into.addEvent(
                keys,
                question.measures().stream()
                        .map(measure -> state(measure, candidate, into))
                        .toList());
    }

    private Fold.State state(Question.Measure measure, Candidate candidate, Partial into) {
        Fold.State state = Fold.State.EMPTY;
        for (Field field : fields(measure.property(), candidate)) {
            Field plain = field.valueField();
            Fold.State one = measure.fold().initial(plain == null ? null : Value.of(plain, true));
            if (one == null) {
                into.skip();
            } else {
                state = measure.fold().merge(state, one);
            }
        }
        return state;
    }

    /** Several values make one key, since an event that is in two groups would be counted twice. */
    private static @Nullable Value key(List<Field> fields) {
        NavigableSet<Value> values = new TreeSet<>();
        for (Field field : fields) {
            Field plain = field.valueField();
            Value value = plain == null ? null : Value.of(plain, false);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        if (values.size() > 1) {
            return Value.ofText(values.stream().map(Value::toString).collect(joining(", ")));
        }
        return values.isEmpty() ? Value.ABSENT : values.first();
    }

    private List<Field> fields(String property, Candidate candidate) {
        return Step.follow(
                        requireNonNull(paths.get(property)), candidate.event().root(), candidate)
                .stream()
                .filter(field -> field.datatype().kind() != Datatype.Kind.NIL)
                .toList();
    }
}
