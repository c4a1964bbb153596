/** Checks a file of EPL against the ontology, rewrites it to carry causes and pay for its work, and compiles it. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.correlation.esper.epl;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
