package org.ontobus.broker.hermes;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Audit;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.routing.Publication;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.loading.HermesHeading;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.types.EventType;

/** Carries out the Hermes messages that are no events. A message is checked whole before any of it is done. Safe for any thread. */
public final class Hermes {
    private static final String TYPE = "type";

    private final Registry registry;
    private final Subscriptions<?> subscriptions;
    private final Advertisements advertisements;
    private final Subscribers<?> subscribers;

    public Hermes(
            Registry registry,
            Subscriptions<?> subscriptions,
            Advertisements advertisements,
            Subscribers<?> subscribers) {
        this.registry = registry;
        this.subscriptions = subscriptions;
        this.advertisements = advertisements;
        this.subscribers = subscribers;
    }

    public static boolean isControl(String text) {
        String kind = Instruction.kindOf(text);
        return kind.equals(TYPE) || Instruction.isKind(kind);
    }

    /** Throws a {@link RefusedException} with the reason, if the message cannot be carried out. */
    public void carryOut(String text, Publication from, @Nullable ReplyTo replyTo) {
        if (Instruction.kindOf(text).equals(TYPE)) {
            addTypes(text, from);
        } else {
            follow(Instruction.readAll(text), from, replyTo);
        }
    }

    /** Each type is kept as a file of its own, so that a later message can replace it alone. */
    private void addTypes(String text, Publication from) {
        User user = subscriptions.user(from.sender());
        user.requireAll(Right.ADMINISTER);
        List<HermesHeading> headings = HermesHeading.readAll(new SchemaFile("", text));
        Set<String> owners = headings.stream()
                .map(HermesHeading::owner)
                .filter(owner -> !owner.isEmpty())
                .collect(Collectors.toSet());
        if (headings.isEmpty()
                || owners.size() > 1
                || headings.stream().map(HermesHeading::typeName).distinct().count() < headings.size()) {
            throw new RefusedException(
                    Code.BAD_SCHEMA,
                    "a Hermes type message needs one or more addtype, of different names and one owner");
        }
        String sender = from.publisher().equals(Publication.ANONYMOUS) ? "" : from.publisher();
        Push push = Push.of(
                new Schemas(headings.stream()
                        .map(each -> new SchemaFile("hermes/" + each.typeName() + ".xml", each.alone(text, headings)))
                        .toList()),
                subscriptions.isGuarded()
                        ? user.name()
                        : owners.stream().findFirst().orElse(sender));
        Review review = registry.push(headings.stream().allMatch(HermesHeading::forced) ? push.forced() : push);
        if (!review.refusals().isEmpty()) {
            throw new RefusedException(review.refusals());
        }
        Audit.log(
                from.sender(),
                "added the Hermes types "
                        + headings.stream().map(HermesHeading::typeName).collect(joining(", ")));
    }

    private synchronized void follow(List<Instruction> instructions, Publication from, @Nullable ReplyTo replyTo) {
        User user = subscriptions.user(from.sender());
        List<Runnable> steps = new ArrayList<>();
        for (Instruction instruction : instructions) {
            try {
                steps.add(
                        switch (instruction.verb()) {
                            case SUBSCRIBE -> subscribers.subscribing(instruction, required(replyTo), from.sender());
                            case UNSUBSCRIBE -> subscribers.unsubscribing(instruction, required(replyTo), user);
                            case ADVERTISE, UNADVERTISE -> {
                                EventType type = subscriptions.ontology().type(instruction.typeName());
                                if (!user.maySome(Right.PUBLISH, type)) {
                                    throw user.refusal(Right.PUBLISH, type.name());
                                }
                                yield advertisements.setting(
                                        from, type, instruction.verb() == Instruction.Verb.ADVERTISE);
                            }
                        });
            } catch (RefusedException e) {
                throw e.map(problem -> problem.at(instruction.line()));
            }
        }
        steps.forEach(Runnable::run);
    }

    private static ReplyTo required(@Nullable ReplyTo replyTo) {
        if (replyTo == null) {
            throw new RefusedException(
                    Code.MISSING, "a Hermes subscription needs JMSReplyTo, which says where its events go");
        }
        return replyTo;
    }
}
