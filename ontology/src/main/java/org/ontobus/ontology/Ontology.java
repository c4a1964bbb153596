package org.ontobus.ontology;

import java.util.List;
import java.util.Set;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.checking.CodeLists;
import org.ontobus.ontology.exporting.JsonSchemas;
import org.ontobus.ontology.loading.Leftovers;
import org.ontobus.ontology.loading.SchemaCompiler;
import org.ontobus.ontology.loading.ThinLinks;
import org.ontobus.ontology.loading.TypePolicies;
import org.ontobus.ontology.mapping.Mappings;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Documents;
import org.ontobus.ontology.reasoning.Reasoner;
import org.ontobus.ontology.shacl.ShapeChecks;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** The loaded schemas, compiled into the plan by which events are read. Immutable, and swapped whole on a change. */
public final class Ontology {
    final Documents documents;
    final Mappings mappings;
    final Reasoner reasoner;
    final ShapeChecks shapes;

    private final String core;
    private final Schemas schemas;
    private final String version;
    private final TypeSystem types;
    private final Statements statements;
    private final TypePolicies policies;
    private final ThinLinks thinLinks;
    private final List<Problem> warnings;

    /** With {@code thorough}, errors among the types do not stop the later stages, which have warnings of their own. */
    Ontology(String core, Schemas schemas, Report report, boolean thorough) {
        SchemaCompiler.Loaded loaded = SchemaCompiler.load(core, schemas.files(), report);
        if (!thorough) {
            report.refuseOnErrors();
        }
        this.core = core;
        this.schemas = schemas;
        version = loaded.version();
        types = loaded.types();
        statements = loaded.statements();
        documents = Documents.compile(schemas.files(), types, statements, report);
        mappings = Mappings.compile(schemas.files(), types, statements, report);
        reasoner = new Reasoner(types);
        shapes = ShapeChecks.compile(types, reasoner, statements, report);
        policies = TypePolicies.compile(schemas.files(), types, statements, report);
        thinLinks = ThinLinks.compile(types, statements, report);
        Leftovers.report(statements, report);
        report.refuseOnErrors();
        CodeLists.warn(types, statements, report);
        warnings = report.warnings();
    }

    /** The files that it was compiled from. */
    public Schemas schemas() {
        return schemas;
    }

    /** The text of the core ontology that they were loaded on. For the other modules, and no part of the API. */
    @ApiStatus.Internal
    public String core() {
        return core;
    }

    /** A digest of the schema files and the core, which is the same wherever the same ones are loaded. */
    public String version() {
        return version;
    }

    /** What was irregular in the schema files. */
    public List<Problem> warnings() {
        return warnings;
    }

    public List<EventType> types() {
        return types.types();
    }

    /** Who owns its types, and which of them must be advertised. */
    @ApiStatus.Internal
    public TypePolicies policies() {
        return policies;
    }

    /** For the other modules, and no part of the API. */
    @ApiStatus.Internal
    public ThinLinks thinLinks() {
        return thinLinks;
    }

    public EventType baseEvent() {
        return types.baseEvent();
    }

    /**
     * The type with this local name, prefixed name or IRI.
     *
     * @throws RefusedException with the candidates, if there is no such type or more than one
     */
    public EventType type(String name) {
        return types.type(name);
    }

    /** A JSON Schema of the JSON-LD that this type's subscribers get. */
    public String jsonSchema(EventType type) {
        return JsonSchemas.write(types, statements, type, version);
    }

    /** The types of the further events that mappings can make from an event of this type. */
    @ApiStatus.Internal
    public Set<EventType> mappedTypes(EventType source) {
        return mappings.targets(source);
    }

    /** For the other modules, and no part of the API. */
    @ApiStatus.Internal
    public TypeSystem typeSystem() {
        return types;
    }

    /** For the other modules, and no part of the API. */
    @ApiStatus.Internal
    public Statements statements() {
        return statements;
    }
}
