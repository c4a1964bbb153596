package org.ontobus.ontology.types;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.owl.Axioms;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.syntax.Names;

/** All that the schema files say, by IRI and before equivalents are merged. Loaders fill it, and it becomes an {@link TypeSystem}. */
@ApiStatus.Internal
public final class Definitions {
    public final Hierarchy classes = new Hierarchy();
    public final Hierarchy properties = new Hierarchy();

    /** The root element of each type that a source schema describes. */
    public final Map<String, Declaration> sources = new LinkedHashMap<>();

    public final Set<String> sourceTerms = new HashSet<>();
    public final Set<String> sourceStems = new HashSet<>();

    /** By class, the properties whose domain it is. */
    public final Map<String, Set<String>> domains = new HashMap<>();

    /** By class, the properties of which a shape allows it one value. */
    public final Map<String, Set<String>> singleValued = new HashMap<>();

    /** By property, its datatypes and classes. */
    public final Map<String, Set<String>> ranges = new HashMap<>();

    /** The root elements that only wrap events. */
    public final Map<String, Set<String>> looseKeys = new HashMap<>();
    /** By type, the parts of a life that are among its members. A domain would say that all that has one is of that type. */
    public final Map<String, Set<String>> lives = new HashMap<>();

    public final Set<String> envelopes = new HashSet<>();

    /** By class or shape, what its SHACL property shapes say. */
    public final Map<String, Set<Slot>> slots = new HashMap<>();

    public final Axioms axioms = new Axioms();

    public final Set<String> functional = new HashSet<>();
    public final Set<String> tagged = new HashSet<>();
    public final Set<String> preferred = new HashSet<>();
    public final Map<String, List<String>> keys = new HashMap<>();
    public final Map<String, Validation> validations = new HashMap<>();

    /** By prefix, the namespaces that files bind to it. */
    public final Map<String, Set<String>> prefixes = new TreeMap<>();

    public Boundaries boundaries = Boundaries.NONE;

    public static void put(Map<String, Set<String>> map, String key, String value) {
        map.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(value);
    }

    /** Notes a name that a source schema declares. */
    public void addSourceTerm(String iri) {
        sourceTerms.add(iri);
        sourceStems.add(Names.stemOf(iri));
    }
}
