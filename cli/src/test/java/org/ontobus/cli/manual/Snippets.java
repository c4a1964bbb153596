package org.ontobus.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Compiles the manual's Java against the real classes. */
final class Snippets {
    /** What a few statements may take for granted. */
    private static final String AROUND = """
            import jakarta.jms.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
            import org.ontobus.broker.*;
            import org.ontobus.manet.*;
            import org.ontobus.ontology.*;
            import org.ontobus.ontology.events.Event;
            import org.ontobus.ontology.types.EventType;
            import org.ontobus.subscription.*;
            class %s {
                Session session;
                String secret;
                byte[] reading, alert, document;
                List<Object> log;
                Filters filters;
                EventType order;
                void run() throws Exception {
            %s}}
            """;

    private Snippets() {}

    /** The sources of a page's Java blocks, by the names of their files. */
    static Map<String, String> of(Page page) {
        Map<String, String> sources = new HashMap<>();
        for (Page.Block block : page.blocks()) {
            if (block.language().equals("java")) {
                String name = page.name().replaceAll("\\W", "_") + sources.size();
                sources.put(
                        block.savedAs().orElse(name + ".java"),
                        block.text().startsWith("import ") ? block.text() : AROUND.formatted(name, block.text()));
            }
        }
        return sources;
    }

    static void compile(Map<String, String> sources, Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                folder.toString()));
        Files.createDirectories(folder);
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey()), source.getValue())
                    .toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as("%s", errors.toString(UTF_8)).isZero();
    }
}
