#include <array>

#include "core/import/creator2/creator2_importer.h"
#include "core/import/creator3/creator3_importer.h"
#include "core/import/json/json_importer.h"
#include "core/import/state/state_importer.h"
#include "core/import/studio/studio_importer.h"

namespace quadshot {

std::span<const Importer* const> importers() {
    static const std::array all{
        &creator3::importer(), &creator2::importer(), &studio::importer(), &state::importer(), &jsonImporter(),
    };
    return all;
}

}  // namespace quadshot
