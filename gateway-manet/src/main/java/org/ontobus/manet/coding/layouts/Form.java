package org.ontobus.manet.coding.layouts;

import java.util.Comparator;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;

/** How a field stands and what it holds. The datatype has no language, which is coded apart. */
public record Form(Field.Role role, Datatype datatype) {
    static final Comparator<Form> ORDER = Comparator.comparing(Form::role)
            .thenComparing(form -> form.datatype.kind())
            .thenComparing(form -> form.datatype.iri());

    public static Form of(Field field) {
        Datatype datatype = field.datatype();
        return new Form(
                field.role(),
                datatype.language().isEmpty() ? datatype : new Datatype(datatype.kind(), datatype.iri(), ""));
    }
}
