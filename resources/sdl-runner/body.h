#pragma once

#include <fliptween/player.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

/// The game's side of a character with states: it moves by the keys, and tells the player what it does.
/// It is in the scene's pixels, with the floor at y = 0.
class Body {
public:
    /// One whose scene has no input named "grounded", but one named "vy", is seen from above.
    static bool isTopDown(const fliptween::Scene &scene);

    /// X, C and V fire the scene's triggers and flip its switches, in their order.
    static void press(SDL_Keycode key, fliptween::Player &player);
    /// Moves by the keys that are down, and sets the inputs.
    void update(fliptween::Player &player, double seconds);

    fliptween::Vec2 position() const { return m_position; }

private:
    fliptween::Vec2 m_position;
    fliptween::Vec2 m_velocity;
};
