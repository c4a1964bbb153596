/** Records a simulated run as it goes, and shows it as one web page. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.manet.reporting;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
