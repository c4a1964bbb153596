package org.ontobus.cli.fuzzing;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Some parsers, with what is done to their results. */
interface Target {
    /** Each one's name, in the order of a whole run. */
    Map<String, Function<Path, Target>> ALL = all();

    /** Inputs to start from. */
    List<byte[]> seeds();

    /** Throws a {@link RefusedException} for input that is refused. Anything else that it throws is a finding. */
    void run(byte[] input);

    /** Whether an input may ask for a file to be read. The {@link Sandbox} still denies it, but that is no finding. */
    default boolean namesFiles() {
        return false;
    }

    /** {@code Path} is a folder that the target may write in. */
    private static Map<String, Function<Path, Target>> all() {
        Map<String, Function<Path, Target>> all = new LinkedHashMap<>();
        all.put("selectors", folder -> FilterTarget.selectors());
        all.put("xpath", folder -> FilterTarget.xpath());
        all.put("rules", folder -> RuleTarget.patternsAndIncidents());
        all.put("epl", folder -> RuleTarget.epl());
        all.put("queries", folder -> new QueryTarget());
        all.put("mappings", folder -> SchemaTarget.mappings());
        all.put("schemas", folder -> SchemaTarget.xsd());
        all.put("events", folder -> new EventTarget());
        all.put("mesh", folder -> new MeshTarget());
        all.put("files", FileTarget::new);
        return Collections.unmodifiableMap(all);
    }
}
