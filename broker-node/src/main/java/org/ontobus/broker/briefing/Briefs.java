package org.ontobus.broker.briefing;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Want;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.types.EventType;

/** Writes the messages for gateways, and each anew only when what it says may have changed. Used by one thread. */
public final class Briefs {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Router<?> router;
    private final Map<List<String>, Written> interests = new HashMap<>();
    private Ontology ontology;
    private Demand demand;
    private @Nullable String schemas;

    private record Written(long changes, Set<Want> wants, String text) {}

    private record Interests(int format, String ontology, List<Demand.Interest> interests) {}

    private record Files(int format, String ontology, String core, List<SchemaFile> files) {}

    public Briefs(Router<?> router) {
        this.router = router;
        ontology = router.ontology();
        demand = new Demand(ontology);
    }

    /** What the grid wants, but for what that mesh itself does. {@code mesh} is empty for a listener that is no gateway. */
    public String interests(String mesh, User listener) {
        List<String> key = List.of(mesh, listener.name());
        long changes = router.changes();
        follow();
        Written last = interests.get(key);
        if (last == null || last.changes != changes) {
            Set<Want> wants = Demand.distinct(
                    router.wants().filter(want -> !mesh.equals(want.mesh()) && concerns(want, listener)));
            last = new Written(
                    changes,
                    wants,
                    last != null && last.wants.equals(wants)
                            ? last.text
                            : json(new Interests(FORMAT, ontology.version(), demand.merge(wants))));
            interests.put(key, last);
        }
        return last.text;
    }

    public String schemas() {
        follow();
        if (schemas == null) {
            schemas = json(new Files(
                    FORMAT,
                    ontology.version(),
                    ontology.core(),
                    ontology.schemas().files()));
        }
        return schemas;
    }

    /** Forgets what was written for other meshes. */
    public void keepOnly(Set<String> meshes) {
        interests.keySet().removeIf(key -> !meshes.contains(key.get(0)));
    }

    private boolean concerns(Want want, User listener) {
        EventType type = ontology.typeSystem().typeWithIri(want.type());
        return listener.mayAll(Right.ADMINISTER) || (type != null && listener.maySome(Right.GATEWAY, type));
    }

    private void follow() {
        Ontology now = router.ontology();
        if (!now.equals(ontology)) {
            ontology = now;
            demand = new Demand(now);
            interests.clear();
            schemas = null;
        }
    }

    private static String json(Object value) {
        return JSON.valueToTree(value).toString();
    }
}
