package org.ontobus.correlation.aggregation.planning;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.correlation.aggregation.folding.Bulletins;
import org.ontobus.correlation.aggregation.folding.Plan;
import org.ontobus.correlation.aggregation.folding.Scale;
import org.ontobus.correlation.aggregation.syntax.Script;
import org.ontobus.correlation.aggregation.syntax.Token;
import org.ontobus.correlation.rules.Column;
import org.ontobus.correlation.rules.Output;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/** Names the keys and kept values of a rule's incidents, and finds or declares their type. */
final class Emitting {
    private static final Set<String> RESERVED = Stream.concat(
                    Bulletins.PROPERTIES.stream(),
                    Stream.of(
                            "id",
                            "publisher",
                            "timestamp",
                            "until",
                            "expires",
                            "supersedes",
                            "cancels",
                            "wasDerivedFrom"))
            .collect(Collectors.toUnmodifiableSet());

    private record Entry(Column column, Token at, boolean key) {}

    private final Script script;
    private final Ontology ontology;
    private final Set<Problem> warnings;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    Emitting(Script script, Ontology ontology, Set<Problem> warnings) {
        this.script = script;
        this.ontology = ontology;
        this.warnings = warnings;
    }

    /** The last step of its path, after {@code prefix}, or after "alert" where every incident has that name. */
    static String nameOf(Script.Item item, String prefix) {
        Token as = item.as();
        if (as != null) {
            return as.text();
        }
        String path = item.path().at().text();
        String name = path.equals(Source.TYPE) ? "alertType" : path.substring(path.lastIndexOf('.') + 1);
        name = prefix.isEmpty() ? name : prefix + capital(name);
        return RESERVED.contains(name) ? "alert" + capital(name) : name;
    }

    void add(String name, Script.Item item, Column.Kind kind, boolean repeats, boolean key) {
        Token as = item.as();
        Token at = as != null ? as : item.path().at();
        if (RESERVED.contains(name)) {
            throw script.refused(at, "every incident has a property called " + name + "; choose another name");
        } else if (!Names.isName(name)) {
            throw script.refused(at, "the name of a property starts with a letter, and has no spaces or colons");
        } else if (entries.put(name, new Entry(new Column(name, kind, repeats, List.of()), at, key)) != null) {
            throw script.refused(
                    at,
                    "the incident already has a property called " + name + "; give this one another name with \"as\"");
        }
    }

    Output output(Scale scale) {
        Token emit = script.emit;
        if (emit == null) {
            return declared(nameAfter(script.file.name()), scale);
        } else if (!emit.text().contains(":")
                && ontology.typeSystem().typeNames().candidates(emit.text()).isEmpty()) {
            if (!Names.isName(emit.text())) {
                throw script.refused(emit, "the name of a type starts with a letter, and has no spaces");
            }
            ontology.types().stream()
                    .filter(type -> type.name().equalsIgnoreCase(emit.text()))
                    .forEach(type -> warnings.add(script.problem(
                            Code.DOUBTFUL_RULE, emit, "this declares a new type beside " + type.name())));
            return declared(emit.text(), scale);
        }
        try {
            return existing(ontology.type(emit.text()), emit);
        } catch (RefusedException e) {
            throw e.map(problem -> problem.line() > 0 ? problem : script.place(problem, emit));
        }
    }

    Plan.Emission emission(Output output) {
        return new Plan.Emission(
                output.type(),
                Stream.concat(Bulletins.PROPERTIES.stream(), entries.keySet().stream())
                        .filter(name -> output.declared() != null
                                || !ontology.type(output.type())
                                        .shape()
                                        .named(name)
                                        .isEmpty())
                        .collect(Collectors.toUnmodifiableSet()));
    }

    private Output declared(String name, Scale scale) {
        List<Column> columns = new ArrayList<>();
        Map<String, List<String>> scales = new HashMap<>();
        // Their kind and order depend on the rule, so the parent cannot give them.
        for (String severity : scale.names().isEmpty() ? List.<String>of() : List.of("severity", "currentSeverity")) {
            columns.add(Column.of(severity, scale.words().isEmpty() ? Column.Kind.NUMBER : Column.Kind.TEXT));
            scales.put(severity, scale.words());
        }
        entries.values().forEach(entry -> columns.add(entry.column));
        return Output.declaring(name, columns).under(new Output.Parent(Bulletins.TYPE, Map.copyOf(scales)));
    }

    private Output existing(EventType type, Token emit) {
        List<String> own = type.shape().members().stream()
                .map(member -> member.property().name())
                .toList();
        for (Entry entry : entries.values()) {
            String name = entry.column.name();
            if (type.shape().named(name).isEmpty() && !(entry.key && type.iri().equals(Bulletins.TYPE))) {
                Problem problem = script.problem(
                                entry.key ? Code.DOUBTFUL_RULE : Code.UNKNOWN_NAME,
                                entry.at,
                                type.name()
                                        + " has no such property; use \"as\" to name one that it has, or emit a new type")
                        .withFound(name)
                        .withAllowed(Spelling.nearest(name, own));
                if (!entry.key) {
                    throw new RefusedException(problem);
                }
                warnings.add(problem);
            }
        }
        List<String> missing = Stream.of("incidentId", "revision", "state", "count")
                .filter(name -> type.shape().named(name).isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            warnings.add(script.problem(
                    Code.DOUBTFUL_RULE,
                    emit,
                    type.name() + " has no place for an incident's " + String.join(", ", missing)
                            + "; make it a subclass of ob:Incident, or emit a new type"));
        }
        return Output.existing(type);
    }

    /** {@code site-alarms} gives {@code SiteAlarmsIncident}. */
    private static String nameAfter(String rule) {
        String name = Stream.of(rule.split("[^\\p{L}\\p{N}]+", -1))
                .map(Emitting::capital)
                .collect(joining());
        return (Names.isName(name) ? name : "Rule" + name) + "Incident";
    }

    private static String capital(String word) {
        int first = word.isEmpty() ? 0 : word.offsetByCodePoints(0, 1);
        return word.substring(0, first).toUpperCase(Locale.ROOT) + word.substring(first);
    }
}
