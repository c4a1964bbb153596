/** Makes events of a shared type from those of a source, as an {@code ob:Mapping} says. */
@NullMarked
package org.ontobus.ontology.mapping;

import org.jspecify.annotations.NullMarked;
