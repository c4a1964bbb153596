package org.ontobus.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Does what one page says, from its top down. Used by one thread. */
final class Follower implements AutoCloseable {
    /** The other programs that it runs. */
    static final Set<String> TOOLS = Set.of("curl", "java", "sed", "mosquitto_pub", "mosquitto_sub");

    private static final Pattern READY = Pattern.compile("(?m)^(ready|standby|subscribed|following)\\b");
    private static final Pattern STOP = Pattern.compile("Stop (?:the )?(\\w+).*");

    /** These ask about, or rely on, what a node learns a moment later. A reader is slower than that. */
    private static final Pattern REPEATABLE = Pattern.compile("\\S+ (query results|grid retire) .*");

    private final Desk desk;
    private final Line usualNode;
    private final Path classes;
    private final List<Job> jobs = new ArrayList<>();

    /** {@code usualNode} is started for a page that needs a node and starts none. */
    Follower(Desk desk, Line usualNode) {
        this.desk = desk;
        this.usualNode = usualNode;
        this.classes = desk.folder.resolve("classes");
    }

    void follow(Page page, Predicate<Line> runs) throws IOException {
        List<Page.Block> blocks = page.blocks();
        for (int i = 0; i < blocks.size(); i++) {
            Page.Block block = blocks.get(i);
            if (block.savedAs().isPresent()) {
                Files.writeString(desk.folder.resolve(block.savedAs().get()), desk.withOwnPorts(block.text()));
            } else if (block.language().equals("sh")) {
                List<Line> lines = Line.of(block.text());
                jobs.forEach(Job::markRead);
                for (Line line : lines) {
                    if (line.words().isEmpty()) {
                        stopAsTold(line.comment());
                    } else if (runs.test(line)) {
                        run(line);
                    }
                }
                if (i + 1 < blocks.size() && blocks.get(i + 1).isOutput() && runs.test(lines.get(lines.size() - 1))) {
                    expect(blocks.get(i + 1).text(), lines.get(lines.size() - 1));
                }
            }
        }
        finishWaiting();
        for (Job job : jobs) {
            assertThat(job.line.keepsRunning() && job.status.isDone())
                    .as("ended: %s", job)
                    .isFalse();
        }
    }

    @Override
    public void close() {
        Collections.reverse(jobs);
        jobs.forEach(Job::stop);
    }

    private void run(Line line) throws IOException {
        assertThat(Desk.leavesLoopback(line))
                .as("leaves loopback: %s", line.command())
                .isFalse();
        if (Desk.needsNode(line)) {
            needNode();
        }
        if (line.keepsRunning() || line.waits()) {
            boolean silent = !line.isOntobus() && !line.program().equals("java");
            int subscriptions = silent ? subscriptions() : 0;
            Job job = start(line);
            until(() -> job.status.isDone()
                    || (silent
                            ? subscriptions() > subscriptions
                            : READY.matcher(job.out() + job.err()).find()));
            assertThat(job.status.isDone() && line.keepsRunning())
                    .as("ended: %s", job)
                    .isFalse();
        } else if (REPEATABLE.matcher(line.command()).matches()) {
            until(() -> start(line).status.get() == line.status());
        } else {
            if (line.command().contains("rule replay")) {
                finishWaiting();
            }
            finish(start(line));
        }
    }

    private Job start(Line line) throws IOException {
        Job job = line.isOntobus() ? new Job(line, desk.arguments(line)) : new Job(line, shell(line));
        jobs.add(job);
        return job;
    }

    private Process shell(Line line) throws IOException {
        String command = desk.withOwnPorts(line.command());
        if (line.program().equals("java")) {
            // The launcher's jar is not built yet, and a compiler in each process would be slow.
            String source = line.words().get(3);
            Snippets.compile(Map.of(source, Files.readString(desk.folder.resolve(source))), classes);
            command = "\"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC " + source.replace(".java", "")
                    + command.substring(command.indexOf(source) + source.length());
        }
        ProcessBuilder shell = new ProcessBuilder(
                        "bash", "-c", "curl() { command curl -sS --fail --noproxy '*' \"$@\"; }; " + command)
                .directory(desk.folder.toFile())
                .redirectErrorStream(true);
        shell.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        shell.environment().put("CLASSPATH", classes + File.pathSeparator + System.getProperty("java.class.path"));
        return shell.start();
    }

    private void finish(Job job) throws IOException {
        until(job.status::isDone);
        assertThat(job.status.join()).as("the status of %s", job).isEqualTo(job.line.status());
        assertThat(job.err()).as("%s", job).doesNotContain("warning:");
        if (job.line.isOntobus() && job.line.outputFile().isPresent()) {
            Files.writeString(desk.folder.resolve(job.line.outputFile().get()), job.out());
        }
    }

    private void finishWaiting() throws IOException {
        for (Job job : jobs) {
            if (job.line.waits()) {
                finish(job);
            }
        }
    }

    /** White space does not count, and an ellipsis stands for anything within a line. */
    private void expect(String shown, Line last) {
        Pattern pattern = Pattern.compile(Stream.of(shown.replaceAll("\\s", "").split("…", -1))
                .map(part -> part.codePoints()
                        .mapToObj(each -> Pattern.quote(Character.toString(each)))
                        .collect(Collectors.joining("\\s*")))
                .collect(Collectors.joining(".*?")));
        Callable<Boolean> printed = () -> jobs.stream()
                .anyMatch(job -> pattern.matcher(desk.asAtRoot(job.unread())).find());
        until("the output\n" + shown, () -> {
            if (!printed.call() && REPEATABLE.matcher(last.command()).matches()) {
                run(last);
            }
            return printed.call();
        });
    }

    private void needNode() throws IOException {
        if (jobs.stream().noneMatch(job -> job.line.words().contains("serve"))) {
            run(usualNode);
        }
    }

    private void stopAsTold(String comment) throws IOException {
        Matcher stop = STOP.matcher(comment);
        if (stop.matches()) {
            needNode();
            finishWaiting();
            String word = stop.group(1).equals("node") ? "serve" : stop.group(1);
            Job job = jobs.stream()
                    .filter(each ->
                            each.line.keepsRunning() && each.line.words().contains(word))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("nothing to stop for: " + comment));
            job.stop();
            jobs.remove(job);
        }
    }

    private int subscriptions() throws IOException {
        URI uri = URI.create(desk.withOwnPorts("http://127.0.0.1:8161/status"));
        try (InputStream in = uri.toURL().openStream()) {
            return new ObjectMapper().readTree(in).path("subscriptions").size();
        }
    }

    private void until(Callable<Boolean> done) {
        until("the last command", done);
    }

    private void until(String what, Callable<Boolean> done) {
        try {
            await().dontCatchUncaughtExceptions()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(25))
                    .atMost(Duration.ofSeconds(150))
                    .until(done);
        } catch (ConditionTimeoutException e) {
            List<Job> latest = jobs.subList(Math.max(0, jobs.size() - 4), jobs.size());
            throw new AssertionError("waited in vain for " + what + "\nafter " + latest, e);
        }
    }
}
