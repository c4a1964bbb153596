package org.ontobus.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test-classes/"))
            .withImportOption(location -> !location.contains("org/ontobus/testing"))
            .importPackages("org.ontobus");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("ontology")
                .definedBy("org.ontobus.ontology..")
                .layer("subscription")
                .definedBy("org.ontobus.subscription..")
                .layer("correlation")
                .definedBy("org.ontobus.correlation..")
                .layer("manet")
                .definedBy("org.ontobus.manet..")
                .layer("broker")
                .definedBy("org.ontobus.broker..")
                .layer("cli")
                .definedBy("org.ontobus.cli..")
                .whereLayer("ontology")
                .mayNotAccessAnyLayer()
                .whereLayer("subscription")
                .mayOnlyAccessLayers("ontology")
                .whereLayer("correlation")
                .mayOnlyAccessLayers("ontology", "subscription")
                .whereLayer("manet")
                .mayOnlyAccessLayers("ontology", "subscription")
                .whereLayer("broker")
                .mayOnlyAccessLayers("ontology", "subscription", "correlation")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.activemq.., org.ontobus.broker.artemis.. org.ontobus.cli.jms",
        "org.apache.activemq.artemis.core.., org.ontobus.broker.artemis..",
        "net.sf.saxon.., org.ontobus.ontology.saxon",
        "com.espertech.., org.ontobus.correlation.esper.."
    })
    void anEngineStaysBehindItsPackage(String engine, String adapters) {
        noClasses()
                .that()
                .resideOutsideOfPackages(adapters.split(" ", -1))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(engine)
                .check(PRODUCT);
    }

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("org.ontobus.(**)").should().beFreeOfCycles().check(PRODUCT);
    }
}
