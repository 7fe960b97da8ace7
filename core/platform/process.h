#pragma once

namespace quadshot {

/// Makes a closed pipe or a file size limit a failed write, with a message and no file left behind.
void ignoreWriteSignals();

}  // namespace quadshot
