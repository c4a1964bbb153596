package org.ontobus.manet.coding;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.layouts.Form;
import org.ontobus.manet.coding.layouts.Vocabulary;
import org.ontobus.manet.coding.values.Habits;
import org.ontobus.manet.coding.values.Values;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Codes the names of one envelope: by number if the ontology has them, and else as values. */
final class Terms {
    private static final List<Field.Role> ROLES = List.of(Field.Role.values());
    private static final List<Datatype.Kind> KINDS = List.of(Datatype.Kind.values());
    private static final Pattern LANGUAGE = Pattern.compile("[^\\s\"<>&\\\\]*");

    private final Tape tape;
    private final Values values;
    private final TypeSystem system;
    private final Vocabulary vocabulary;

    /** A declared property, the text of a node, a name in its parent's namespace or in another, or a bare IRI. */
    private final Choice kinds = new Choice(16, 8, 28, 10, 2);

    private final Choice roles = new Choice(36, 16, 4, 4, 4);
    private final Choice datatypes = Choice.even(Vocabulary.DATATYPES.size() + 1);
    private final Choice sameLanguage = Choice.flag(40);
    private final Habits names = new Habits("@name");
    private final Habits iris = new Habits("@iri");
    private final Habits languages = new Habits("@language");
    private String language = "en";

    Terms(Tape tape, Values values, TypeSystem system, Vocabulary vocabulary) {
        this.tape = tape;
        this.values = values;
        this.system = system;
        this.vocabulary = vocabulary;
    }

    /** Writers put an IRI between angle brackets as it is, since readers have escaped it. */
    static String checked(String iri) {
        if (!Names.escape(iri).equals(iri)) {
            throw new Garbage("an IRI holds what none may");
        }
        return iri;
    }

    String iri(String known) {
        String iri = checked(values.code(known, iris, Values.Guess.LINK));
        if (!Names.hasScheme(iri)) {
            throw new Garbage("an IRI has no scheme");
        }
        return iri;
    }

    EventType type(String iri) {
        int index = Collections.binarySearch(vocabulary.types(), iri);
        if (index < 0 && !tape.isReading()) {
            throw new Garbage("the ontology has no type " + iri);
        }
        return requireNonNull(system.typeWithIri(tape.oneOf(vocabulary.types(), index)));
    }

    Property property(Property known, Property parent) {
        int index = Collections.binarySearch(vocabulary.properties(), known.iri());
        boolean split = known.iri().equals(Names.stem(known.namespace()) + known.name());
        int kind = known.equals(Property.VALUE)
                ? 1
                : index >= 0 ? 0 : !split ? 4 : known.namespace().equals(parent.namespace()) ? 2 : 3;
        return switch (kinds.code(tape, kind)) {
            case 0 -> vocabulary.property(tape.oneOf(vocabulary.properties(), index));
            case 1 -> vocabulary.property(Property.VALUE.iri());
            case 2 -> named(parent.namespace(), known);
            case 3 -> named(values.code(known.namespace(), iris, Values.Guess.LINK), known);
            default -> system.property(iri(known.iri()));
        };
    }

    Form form(Form known) {
        Field.Role role = roles.code(tape, ROLES, known.role());
        List<Datatype> usual = Vocabulary.DATATYPES;
        int index =
                datatypes.code(tape, usual.contains(known.datatype()) ? usual.indexOf(known.datatype()) : usual.size());
        if (index < usual.size()) {
            return new Form(role, usual.get(index));
        }
        Datatype.Kind kind = tape.oneOf(KINDS, KINDS.indexOf(known.datatype().kind()));
        return new Form(role, new Datatype(kind, iri(known.datatype().iri()), ""));
    }

    String language(String known) {
        if (!sameLanguage.code(tape, known.equals(language))) {
            language = values.code(known, languages, Values.Guess.TEXT);
            if (!LANGUAGE.matcher(language).matches()) {
                throw new Garbage("a language tag holds what none may");
            }
        }
        return language;
    }

    private Property named(String namespace, Property known) {
        String name = values.code(known.name(), names, Values.Guess.TEXT);
        if (!Names.isName(name)) {
            throw new Garbage("a property's name is no name");
        }
        tape.spend(namespace.length());
        return system.property(namespace, name);
    }
}
