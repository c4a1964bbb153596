/** Makes events of a shared type from those of a source, as an {@code ob:Mapping} says. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.mapping;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
