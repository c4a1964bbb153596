package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.ontology.Schemas;

class SpringSampleTest {
    @Test
    void theSampleHearsTheSevereReadingAndIsToldOfARefusal(@TempDir Path classes, @TempDir Path data) throws Exception {
        String source = "../samples/spring/src/main/java/example/Dispatcher.java";
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-nowarn",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                classes.toString(),
                                source))
                .isZero();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = System.out;
        ClassLoader before = Thread.currentThread().getContextClassLoader();

        try (TestNode node = new TestNode(
                        Node.builder(data).schemas(Schemas.read(List.of(Path.of("../samples/flood/schemas")))));
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {classes.toUri().toURL()}, before)) {
            System.setOut(new PrintStream(printed, true, UTF_8));
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass("example.Dispatcher")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[] {node.node.url()});
        } finally {
            System.setOut(out);
            Thread.currentThread().setContextClassLoader(before);
        }

        assertThat(printed.toString(UTF_8))
                .contains("heard: Severe Reading on the Alder")
                .containsPattern("refused: .*metres.*deep");
    }
}
