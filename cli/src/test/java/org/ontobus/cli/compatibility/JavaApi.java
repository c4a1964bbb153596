package org.ontobus.cli.compatibility;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;

/** All that is public, and is not marked as internal itself or by its class or package. */
final class JavaApi {
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

    final List<JavaClass> types;

    JavaApi() throws ClassNotFoundException {
        Map<Path, Boolean> open = new HashMap<>();
        List<Class<?>> classes = new ArrayList<>();
        for (Path file : Sources.of(Sources.MODULES).toList()) {
            if (open.computeIfAbsent(file.resolveSibling("package-info.java"), JavaApi::isOpen)
                    && !file.endsWith("package-info.java")) {
                classes.addAll(List.of(
                        Class.forName(Sources.className(file), false, getClass().getClassLoader())
                                .getNestMembers()));
            }
        }
        JavaClasses imported = ArchConfiguration.withThreadLocalScope(settings -> {
            // Reading all that they use would take seconds.
            settings.setResolveMissingDependenciesFromClassPath(false);
            return new ClassFileImporter().importClasses(classes);
        });
        types = imported.stream()
                .filter(JavaApi::isApi)
                .sorted(Comparator.comparing(JavaClass::getName))
                .toList();
    }

    /** A line for each type and each member. */
    List<String> signatures() {
        return types.stream()
                .flatMap(type -> Stream.concat(
                        Stream.of(declaration(type)),
                        members(type)
                                .map(member -> name(type) + signature(member))
                                .sorted()))
                .toList();
    }

    /** Where a signature or a supertype is of ours, but no part of the API. */
    List<String> leaks() {
        List<String> leaks = new ArrayList<>();
        BiConsumer<String, JavaClass> check = (place, used) -> {
            if (used.getName().startsWith("org.ontobus.") && !types.contains(used)) {
                leaks.add(place + " shows " + used.getName());
            }
        };
        for (JavaClass type : types) {
            supertypes(type)
                    .forEach(above ->
                            above.getAllInvolvedRawTypes().forEach(used -> check.accept(type.getName(), used)));
            members(type)
                    .forEach(member ->
                            member.getAllInvolvedRawTypes().forEach(used -> check.accept(member.getFullName(), used)));
        }
        return leaks;
    }

    /** Such as {@code Node.Builder}. */
    static String name(JavaType type) {
        if (type.toErasure().isArray()) {
            return name(type.toErasure().getComponentType()) + "[]";
        }
        return type.getName()
                .replaceAll("\\b(java|org\\.ontobus)(\\.[a-z]+)*\\.", "")
                .replace('$', '.');
    }

    private static boolean isOpen(Path packageInfo) {
        return !Files.exists(packageInfo) || !Sources.text(packageInfo).contains("@ApiStatus.Internal");
    }

    private static boolean isApi(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && !type.isAnnotatedWith(ApiStatus.Internal.class)
                && type.getEnclosingClass().map(JavaApi::isApi).orElse(true);
    }

    /** A record may gain components, so its constructor is left out. */
    private static Stream<JavaMember> members(JavaClass type) {
        return type.getMembers().stream()
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member -> !member.getModifiers().contains(JavaModifier.SYNTHETIC))
                .filter(member -> !member.isAnnotatedWith(ApiStatus.Internal.class))
                .filter(member -> !OF_EVERY_OBJECT.contains(member.getName()))
                .filter(member -> !(type.isRecord() && member.getName().equals("<init>")));
    }

    private static Stream<JavaType> supertypes(JavaClass type) {
        return Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .filter(above -> !name(above.toErasure()).matches("Object|Record|Enum"));
    }

    private static String declaration(JavaClass type) {
        return type.getName().replace('$', '.')
                + supertypes(type).map(above -> " is " + name(above)).sorted().collect(joining(","));
    }

    private static String signature(JavaMember member) {
        String kind = member.getModifiers().contains(JavaModifier.STATIC) ? "static " : "";
        if (member instanceof JavaCodeUnit code) {
            String parameters =
                    code.getParameterTypes().stream().map(JavaApi::name).collect(joining(", ", "(", ")"));
            String thrown = code.getExceptionTypes().stream()
                    .map(each -> " throws " + name(each))
                    .collect(joining());
            return code.isConstructor()
                    ? parameters + thrown
                    : "." + code.getName() + parameters + ": " + kind + name(code.getReturnType()) + thrown;
        }
        return "." + member.getName() + ": " + kind + name(((JavaField) member).getType());
    }
}
