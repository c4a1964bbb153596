package org.ontobus.ontology.engines;

import java.security.CodeSource;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Finds an engine's private field. An application that embeds Ontobus may have brought another version of that engine. */
public final class PrivateFields {
    private PrivateFields() {}

    /** Throws a {@link RefusedException} that names the field and its jar, unless it is there, of this type, and can be opened. */
    public static java.lang.reflect.Field open(Class<?> owner, String name, Class<?> type) {
        String fault;
        try {
            java.lang.reflect.Field field = owner.getDeclaredField(name);
            if (type.isAssignableFrom(field.getType()) && field.trySetAccessible()) {
                return field;
            }
            fault = type.isAssignableFrom(field.getType())
                    ? "is closed to it; put the engine on the class path"
                    : "is no " + type.getSimpleName() + " in this version; use the one that Ontobus depends on";
        } catch (NoSuchFieldException e) {
            fault = "is missing in this version; use the one that Ontobus depends on";
        }
        CodeSource jar = owner.getProtectionDomain().getCodeSource();
        throw new RefusedException(Problem.of(
                        Code.UNSUPPORTED,
                        "Ontobus needs the field " + owner.getName() + "." + name + ", which " + fault)
                .in(jar == null ? "" : String.valueOf(jar.getLocation())));
    }
}
