#pragma once

#include <string_view>

// Each gives any bytes to one parser, and aborts if what comes out breaks a promise.

namespace fliptween::fuzz {

void fuzzProject(std::string_view json);
/// Pastes it in several ways, and uses it as a recipe.
void fuzzClipboard(std::string_view text);
void fuzzEase(std::string_view text);
void fuzzFormula(std::string_view text);
void fuzzPath(std::string_view text);
/// A machine's formula, and the editor's ways of taking it apart.
void fuzzCondition(std::string_view text);
/// What `Player::restore` takes.
void fuzzPlayer(std::string_view saved);
/// The bytes choose calls of the C API, and their arguments.
void fuzzCalls(std::string_view bytes);

/// JSON, Starling, Cocos and libGDX, which the reader tells apart by their content.
void fuzzAtlas(std::string_view bytes);
void fuzzAseprite(std::string_view bytes);
void fuzzPhotoshop(std::string_view bytes);
void fuzzGif(std::string_view bytes);
void fuzzApng(std::string_view bytes);
void fuzzWebP(std::string_view bytes);
void fuzzExif(std::string_view bytes);
/// WAV, Ogg and MP3, and mixing what they give.
void fuzzSound(std::string_view bytes);

} // namespace fliptween::fuzz
