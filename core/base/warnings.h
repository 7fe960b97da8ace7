#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace quadshot {

/// The catalogue of everything that is reported without stopping the run.
enum class Warning : std::uint8_t {
    UnknownKey,
    DuplicateKey,
    IgnoredKey,
    DuplicateFrame,
    RectOutsideImage,
    MissingGlyph,
    SubstitutedFont,
    BeyondEngine,
    NotDrawn,
    KerningQuirk,
    NestedScissorQuirk,
    HiddenScissorQuirk,
    EscapesClip,
    EndlessActionInside,
    LayeringSwapsOverlap,
    NestedLayering,
    BrokenReference,
    CustomEffect,
    AnimationNotPlayed,
    ScriptsNotRun,
    Skipped,
    MissingMaterial,
    MissingClip,
    DuplicateUuid,
    DamagedMeta,
    UnmatchedEntry,
    LoosenedBudget,
    UndecodedTexture,
    TinyFrame,
    TileMapQuirk,
    RenderTextureQuirk,
    SpriteBatchQuirk,
    RemoveSelfQuirk,
    SpawnQuirk,
    BlendSumQuirk,
};

/// Users write these in quadshot.json, so a name never changes.
constexpr auto warningNames = std::to_array<std::pair<std::string_view, Warning>>({
    {"unknown-key", Warning::UnknownKey},
    {"duplicate-key", Warning::DuplicateKey},
    {"ignored-key", Warning::IgnoredKey},
    {"duplicate-frame", Warning::DuplicateFrame},
    {"rect-outside-image", Warning::RectOutsideImage},
    {"missing-glyph", Warning::MissingGlyph},
    {"substituted-font", Warning::SubstitutedFont},
    {"beyond-engine", Warning::BeyondEngine},
    {"not-drawn", Warning::NotDrawn},
    {"kerning-quirk", Warning::KerningQuirk},
    {"nested-scissor-quirk", Warning::NestedScissorQuirk},
    {"hidden-scissor-quirk", Warning::HiddenScissorQuirk},
    {"escapes-clip", Warning::EscapesClip},
    {"endless-action-inside", Warning::EndlessActionInside},
    {"layering-swaps-overlap", Warning::LayeringSwapsOverlap},
    {"nested-layering", Warning::NestedLayering},
    {"broken-reference", Warning::BrokenReference},
    {"custom-effect", Warning::CustomEffect},
    {"animation-not-played", Warning::AnimationNotPlayed},
    {"scripts-not-run", Warning::ScriptsNotRun},
    {"skipped", Warning::Skipped},
    {"missing-material", Warning::MissingMaterial},
    {"missing-clip", Warning::MissingClip},
    {"duplicate-uuid", Warning::DuplicateUuid},
    {"damaged-meta", Warning::DamagedMeta},
    {"unmatched-entry", Warning::UnmatchedEntry},
    {"loosened-budget", Warning::LoosenedBudget},
    {"undecoded-texture", Warning::UndecodedTexture},
    {"tiny-frame", Warning::TinyFrame},
    {"tile-map-quirk", Warning::TileMapQuirk},
    {"render-texture-quirk", Warning::RenderTextureQuirk},
    {"sprite-batch-quirk", Warning::SpriteBatchQuirk},
    {"remove-self-quirk", Warning::RemoveSelfQuirk},
    {"spawn-quirk", Warning::SpawnQuirk},
    {"blend-sum-quirk", Warning::BlendSumQuirk},
});

}  // namespace quadshot
