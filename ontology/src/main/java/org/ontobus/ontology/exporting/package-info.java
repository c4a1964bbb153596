/** Describes the delivered form of a type to the tools of its subscribers. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.exporting;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
