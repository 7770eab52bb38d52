/** Works out plans. It sees the cluster only through reads and dry runs. */
@NullMarked
package io.kubessa.planner;

import org.jspecify.annotations.NullMarked;
