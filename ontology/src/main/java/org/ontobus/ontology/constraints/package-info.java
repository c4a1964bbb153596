/** What a source schema demands of its documents, in a form that does not depend on the schema language. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.constraints;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
