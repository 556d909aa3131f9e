#pragma once

#include <fliptween/draw_list.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <random>

/// What there is to play for: one balloon at a time, which any box of the character pops, but for its "body".
/// A character without boxes pops it by touching it.
class Target {
public:
    /// `list` and `character` are in the stage's pixels. Returns whether it was popped, after which the next appears.
    bool test(const fliptween::DrawList &list, fliptween::Vec2 character, const fliptween::Scene &scene);
    void draw(SDL_Renderer *renderer, const fliptween::StageInfo &stage, int zoom) const;

private:
    /// In shares of the stage.
    fliptween::Vec2 m_place{0.85, 0.68};
    bool m_hasSeenBoxes = false;
    std::minstd_rand m_random;
};
