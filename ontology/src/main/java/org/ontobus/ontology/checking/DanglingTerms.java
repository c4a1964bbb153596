package org.ontobus.ontology.checking;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.vocabulary.OWL2;
import org.apache.jena.vocabulary.RDFS;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.loading.SourceNames;
import org.ontobus.ontology.owl.Concepts;
import org.ontobus.ontology.owl.Mention;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.TypeSystem;

/** Finds the terms that axioms and shapes use, and that no loaded file declares. */
final class DanglingTerms {
    /** An ontology may align with a published vocabulary without loading it. */
    private static final Pattern PUBLISHED = Pattern.compile(
            "https?://(www\\.)?(w3\\.org|w3id\\.org|purl\\.org|purl\\.obolibrary\\.org|schema\\.org|xmlns\\.com|qudt\\.org|opengis\\.net|saref\\.etsi\\.org)/.*");

    /** What these say of their subject introduces it. */
    private static final Set<String> INTRODUCING = Set.of(
            "rdf:type",
            "rdfs:subClassOf",
            "rdfs:subPropertyOf",
            "rdfs:domain",
            "rdfs:range",
            "rdfs:label",
            "rdfs:comment",
            "ob:preferred",
            "owl:inverseOf",
            "owl:disjointUnionOf");

    private static final List<String> STANDARD = List.of(
            "owl:Thing",
            "owl:Nothing",
            "owl:real",
            "owl:rational",
            "owl:topObjectProperty",
            "owl:topDataProperty",
            "rdfs:Resource",
            "rdfs:Literal",
            "rdfs:Class",
            "owl:Class",
            "rdfs:label",
            "rdfs:comment",
            "rdfs:seeAlso",
            "rdfs:isDefinedBy",
            "rdfs:member",
            "rdfs:subClassOf",
            "rdf:type",
            "rdf:value",
            "rdf:first",
            "rdf:rest",
            "rdf:List",
            "rdf:Property",
            "rdf:langString",
            "rdf:PlainLiteral",
            "rdf:HTML",
            "rdf:XMLLiteral",
            "rdf:JSON");

    private static final List<String> DATATYPES = List.of(
            "string",
            "boolean",
            "decimal",
            "integer",
            "int",
            "long",
            "double",
            "float",
            "date",
            "dateTime",
            "time",
            "duration",
            "anyURI",
            "dayTimeDuration",
            "yearMonthDuration");

    private final Definitions definitions;
    private final Set<String> declared = new LinkedHashSet<>();
    private final Set<String> loadedStems = new HashSet<>();

    private DanglingTerms(TypeSystem types, Statements statements) {
        definitions = types.definitions();
        declared.addAll(definitions.sourceTerms);
        declared.addAll(definitions.axioms.definitions.keySet());
        STANDARD.forEach(name -> declared.add(Statements.fullName(name)));
        DATATYPES.forEach(name -> declared.add(Names.XSD_TYPES + name));
        for (Stated each : statements.all()) {
            String predicate = each.predicate();
            if (each.subject().isURI()
                    && (INTRODUCING.contains(predicate)
                            || predicate.startsWith("sh:")
                            || Concepts.isConstructor(predicate)
                            || (predicate.equals("owl:equivalentClass")
                                    && each.object().isBlank()))) {
                declared.add(each.subject().getURI());
            }
        }
        loadedStems.addAll(List.of(Names.XSD_TYPES, Names.RDF_SYNTAX, RDFS.getURI(), OWL2.getURI()));
        statements
                .typings("owl:Ontology")
                .forEach(header -> Stream.of("", "#", "/").forEach(end -> loadedStems.add(header.subject() + end)));
    }

    static List<Problem> find(TypeSystem types, Statements statements) {
        DanglingTerms terms = new DanglingTerms(types, statements);
        List<Problem> problems = new ArrayList<>(SourceNames.undeclared(terms.definitions, statements));
        List<Mention> mentions = Mention.all(types.axioms().shared, statements);
        // A shape may introduce the property that it describes, and an equivalence a further name.
        mentions.stream()
                .filter(each -> each.place().predicate().equals("sh:path")
                        || (each.place().predicate().startsWith("owl:equivalent")
                                && each.place().subject().hasURI(each.iri())
                                && !terms.namesIn(Names.stemOf(each.iri())).isEmpty()))
                .filter(each -> !terms.declared.contains(each.iri()))
                .map(Mention::iri)
                .filter(iri -> !terms.isSlip(iri)
                        && !iri.startsWith(Names.CORE)
                        && !PUBLISHED.matcher(iri).matches())
                .toList()
                .forEach(terms.declared::add);
        Set<List<String>> seen = new HashSet<>();
        for (Mention mention : mentions) {
            if (terms.dangles(mention) && seen.add(List.of(mention.place().file(), mention.iri()))) {
                problems.add(terms.problem(mention));
            }
        }
        return problems;
    }

    private boolean dangles(Mention mention) {
        String iri = mention.iri();
        String stem = Names.stemOf(iri);
        boolean ofSource = definitions.sourceStems.contains(stem) && !Statements.isShort(Statements.shortName(iri));
        if (declared.contains(iri)
                || ofSource
                || ValueType.builtIn(iri) != null
                || definitions.envelopes.contains(iri)) {
            return false;
        } else if (mention.role() == Mention.Role.INDIVIDUAL) {
            return isSlip(iri);
        }
        return loadedStems.contains(stem) || !PUBLISHED.matcher(iri).matches();
    }

    private boolean isSlip(String iri) {
        return namesIn(Names.stemOf(iri)).stream()
                .anyMatch(name -> name.length() > 3 && Spelling.isSlip(Names.localName(iri), name));
    }

    private Problem problem(Mention mention) {
        String iri = mention.iri();
        String name = Names.localName(iri);
        List<String> namesakes = declared.stream()
                .filter(term -> Names.localName(term).equals(name))
                .map(term -> "<" + term + ">")
                .toList();
        List<String> near = namesIn(Names.stemOf(iri));
        Problem problem = Problem.of(
                Code.DANGLING_TERM,
                "<" + iri + "> is declared nowhere" + (near.isEmpty() ? ", and nor is anything in its namespace" : ""));
        if (!namesakes.isEmpty() || !near.isEmpty()) {
            problem = problem.withFound(name)
                    .withAllowed(
                            namesakes.isEmpty() || isSlip(iri)
                                    ? Spelling.nearest(name, near)
                                    : String.join(", ", namesakes));
        }
        return mention.place().place(problem);
    }

    private List<String> namesIn(String stem) {
        return declared.stream()
                .filter(term -> Names.stemOf(term).equals(stem))
                .map(Names::localName)
                .toList();
    }
}
